// Times one workload on Footlight and on Playwright, a few rounds of each in turn.
import { isDeepStrictEqual } from 'node:util';
import type { Engine } from '../support/engine';
import { quietMachine } from './quiet';
import type { Round, Workload } from './workloads';

const WARM_UP_ROUNDS = 2;
const TURNS = 5;
const TIMEOUT_MS = 120_000;

export type Pair<T> = Record<'footlight' | 'playwright', T>;

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1);
  return middle.reduce((sum, value) => sum + value, 0) / middle.length;
}

class Contender {
  readonly times: number[] = [];

  constructor(
    private readonly name: string,
    private readonly engine: Engine,
    private readonly sessionId: string,
  ) {}

  async run(code: string): Promise<unknown> {
    return (await this.engine.execute(this.sessionId, code, TIMEOUT_MS)).value;
  }

  async play({ prepare, code, check, answer, elapsed }: Round) {
    if (prepare) await this.run(prepare);
    const started = performance.now();
    const value = await this.run(code);
    const ms = performance.now() - started;
    const got = check ? await this.run(check) : value;
    if (!isDeepStrictEqual(got, answer)) {
      throw new Error(`${this.name} answered ${JSON.stringify(got)}, not ${JSON.stringify(answer)}, to ${code}`);
    }
    this.times.push(elapsed ? Number(await this.run(elapsed)) : ms);
  }

  close() {
    return this.engine.closeSession(this.sessionId);
  }
}

/** The median milliseconds of each engine. Throws if either gives a wrong answer. */
export async function compare(
  engines: Pair<Engine>,
  workload: Workload,
  origin: string,
  rounds: number,
): Promise<Pair<number>> {
  const footlight = new Contender('Footlight', engines.footlight, await engines.footlight.createSession());
  const playwright = new Contender('Playwright', engines.playwright, await engines.playwright.createSession());
  const order = [footlight, playwright];
  for (const each of order) await each.run(`await page.goto('${origin}${workload.path}')`);
  const total = WARM_UP_ROUNDS + rounds;
  const turn = Math.ceil(total / TURNS);
  for (let first = 0; first < total; first += turn) {
    for (const each of order.reverse()) {
      await quietMachine();
      for (let n = first; n < Math.min(first + turn, total); n++) await each.play(workload.round(n));
    }
  }
  for (const each of order) await each.close();
  return {
    footlight: median(footlight.times.slice(WARM_UP_ROUNDS)),
    playwright: median(playwright.times.slice(WARM_UP_ROUNDS)),
  };
}
