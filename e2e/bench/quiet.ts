// Waits for the machine to fall idle, so that neither engine is timed against the other's leftover work.
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';

const SAMPLE_MS = 200;
const MOST_BUSY_MS = 20;
const MOST_SAMPLES = 25;

const busyMs = () => cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys, 0);

export async function quietMachine(): Promise<void> {
  for (let sample = 0; sample < MOST_SAMPLES; sample++) {
    const before = busyMs();
    await sleep(SAMPLE_MS);
    if (busyMs() - before <= MOST_BUSY_MS) return;
  }
}
