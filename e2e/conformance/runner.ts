// Runs cases on an engine (the product or the oracle), and restarts one that hangs or dies.
import { withDeadline } from '../support/deadline';
import { type Engine, messageOf, ReplyError } from '../support/engine';
import { serveSite } from '../support/site';
import type { Case, Step } from './format';
import { errorOutcome, hasLog, isCutShort, resultOutcome } from './outcome';

const HANG_MS = Number(process.env.FOOTLIGHT_HANG_MS ?? 30_000);
const MAX_RUNS = 3;

const answer = <T>(promise: Promise<T>, what: string) => withDeadline(promise, HANG_MS, `answer to ${what}`);
const stop = (engine: Engine | undefined) => engine && answer(engine.stop(), 'stop').catch(() => undefined);

/** Sets `got` on each step. Throws if the engine stops working. */
async function runCase(engine: Engine, { pages, steps }: Case) {
  const site = await serveSite(pages);
  try {
    const sessionId = await answer(engine.createSession(), 'createSession');
    for (const step of steps) {
      try {
        const result = await answer(engine.execute(sessionId, site.expand(step.code), step.timeoutMs), 'execute');
        step.got = site.collapse(resultOutcome(result));
      } catch (error) {
        if (!(error instanceof ReplyError)) throw new Error(`${messageOf(error)} (step at line ${step.line})`);
        step.got = errorOutcome(error.code, site.collapse(error.message), step.wanted?.outcome);
      }
    }
    await answer(engine.closeSession(sessionId), 'closeSession');
  } finally {
    await site.close();
  }
}

function mayBeCutShort({ got, wanted }: Step): boolean {
  return wanted ? isCutShort(got, wanted.outcome) : hasLog(got);
}

/** A busy machine can use up a short timeout before the first attempt ends, so each step keeps its longest log. */
async function runUntilLogsAreWhole(engine: Engine, testCase: Case) {
  await runCase(engine, testCase);
  for (let run = 2; run <= MAX_RUNS && testCase.steps.some(mayBeCutShort); run++) {
    const earlier = testCase.steps.map(step => step.got);
    await runCase(engine, testCase);
    for (const [index, step] of testCase.steps.entries()) {
      if (isCutShort(step.got, earlier[index])) step.got = earlier[index];
    }
  }
}

export interface RunOptions {
  start(): Promise<Engine>;
  /** How many engines work side by side. */
  jobs: number;
  onDone(finished: Case): void;
}

/** A case whose engine hung or died gets a `crash` message. Rejects if an engine cannot be started. */
export async function runCases(cases: Case[], { start, jobs, onDone }: RunOptions): Promise<void> {
  const queue = [...cases];

  async function work() {
    let engine: Engine | undefined;
    try {
      for (let current = queue.shift(); current; current = queue.shift()) {
        engine ??= await start();
        try {
          await runUntilLogsAreWhole(engine, current);
        } catch (error) {
          current.crash = messageOf(error);
          await stop(engine);
          engine = undefined;
        }
        onDone(current);
      }
    } finally {
      queue.length = 0;
      await stop(engine);
    }
  }

  const workers = await Promise.allSettled(Array.from({ length: jobs }, work));
  const failed = workers.find(worker => worker.status === 'rejected');
  if (failed) throw failed.reason;
}
