/** Says that long work is still going on. */

const INTERVAL_MILLISECONDS = 5000;

/** Logs `Building shop... [5 seconds]` from time to time. Gives the function that stops it. */
export function startTicker(work: string, log: (text: string) => void): () => void {
  const started = performance.now();
  const tell = (): void =>
    log(`${work}... [${Math.round((performance.now() - started) / 1000)} seconds]`);
  const timer = setInterval(tell, INTERVAL_MILLISECONDS).unref();
  return () => clearInterval(timer);
}
