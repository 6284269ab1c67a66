// Bounds a wait, so that a hung server fails a test and does not stall the run.
import { setTimeout as sleep } from 'node:timers/promises';

/** Settles like `promise`, or rejects with "no <what> within <ms> ms". */
export function withDeadline<T>(promise: Promise<T>, ms: number, what: string): Promise<T> {
  let timer: NodeJS.Timeout;
  const expiry = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`no ${what} within ${ms} ms`)), ms);
  });
  return Promise.race([promise, expiry]).finally(() => clearTimeout(timer));
}

/** Polls `probe` and returns its first truthy answer. */
export async function eventually<T>(what: string, probe: () => T | Promise<T>, ms = 30_000): Promise<NonNullable<T>> {
  for (const end = Date.now() + ms; Date.now() < end; await sleep(25)) {
    const answer = await probe();
    if (answer) return answer;
  }
  throw new Error(`no ${what} within ${ms} ms`);
}
