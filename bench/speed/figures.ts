export function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

export function spread(milliseconds) {
  const [median, p95] = [0.5, 0.95].map((share) => quantile(milliseconds, share).toFixed(1));
  return `median ${median} ms, p95 ${p95} ms, of ${milliseconds.length}`;
}

export async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}
