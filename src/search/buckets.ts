/** Numbers sorted into numbered buckets. Two flat arrays are far quicker to make than an array for each bucket. */
export class Buckets {
  private readonly starts: Int32Array;
  private readonly items: Int32Array;

  /** `bucketOf` has the bucket of each place. What goes into it is that place's item, or else the place itself. */
  constructor(count: number, bucketOf: ArrayLike<number>, itemOf?: Int32Array) {
    const starts = (this.starts = new Int32Array(count + 1));
    this.items = new Int32Array(bucketOf.length);
    for (let at = 0; at < bucketOf.length; at++) {
      const bucket = bucketOf[at] ?? 0;
      starts[bucket] = (starts[bucket] ?? 0) + 1;
    }
    for (let bucket = 1; bucket <= count; bucket++)
      starts[bucket] = (starts[bucket] ?? 0) + (starts[bucket - 1] ?? 0);
    for (let at = bucketOf.length - 1; at >= 0; at--) {
      const bucket = bucketOf[at] ?? 0;
      this.items[(starts[bucket] = (starts[bucket] ?? 0) - 1)] = itemOf?.[at] ?? at;
    }
  }

  each(bucket: number, visit: (item: number) => void): void {
    const end = this.starts[bucket + 1] ?? 0;
    for (let at = this.starts[bucket] ?? 0; at < end; at++) visit(this.items[at] ?? 0);
  }
}
