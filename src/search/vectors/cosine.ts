import { commonKernel } from './kernel.ts';

const LANES = 16;

/** One byte a dimension. The scale is dropped, since a cosine does not depend on it. */
export function quantize(vector: Float32Array): Int8Array {
  let largest = 0;
  for (const value of vector) largest = Math.max(largest, Math.abs(value));
  const bytes = new Int8Array(vector.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = Math.round(((vector[i] ?? 0) * 127) / largest);
  return bytes;
}

/** The query's cosine with each vector, or NaN where there is none. */
export function cosinesWith(query: Int8Array, vectors: readonly (Int8Array | undefined)[]): number[] {
  const width = Math.ceil(query.length / LANES) * LANES;
  const kernel = commonKernel();
  const memory = new Int8Array(kernel.bytes.buffer).fill(0, 0, 2 * width);
  memory.set(query);
  const queryNorm = Math.sqrt(kernel.dot(0, 0, width));
  return vectors.map((vector) => {
    if (!vector) return NaN;
    requireWidth(vector, query.length);
    memory.set(vector, width);
    return kernel.dot(0, width, width) / (queryNorm * Math.sqrt(kernel.dot(width, width, width))) || 0;
  });
}

export function requireWidth(vector: Int8Array, dimensions: number): void {
  if (vector.length !== dimensions)
    throw new RangeError(`Expected a vector of ${dimensions} dimensions, not ${vector.length}.`);
}
