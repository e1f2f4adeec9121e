export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
