/** The seconds that `run` takes: the best of 7 timings, each of about 20 ms or one run, as in the native benchmark. */
export function bestSeconds(run: () => void): number {
  const seconds = (repeats: number) => {
    const start = performance.now();
    for (let k = 0; k < repeats; k++) run();
    return (performance.now() - start) / 1000 / repeats;
  };
  // The engine compiles code properly only once it has seen it run.
  for (const start = performance.now(); performance.now() - start < 500;) run();
  const repeats = Math.max(1, Math.floor(0.02 / seconds(1)));
  return Math.min(...Array.from({ length: 7 }, () => seconds(repeats)));
}
