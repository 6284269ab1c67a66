// Starts Footlight and the apps, and gives each run of a case a fresh session and fresh data.
import { startProduct } from '../support/product';
import type { EntryResult } from '../support/engine';
import type { Case } from './case';
import { startDjango } from './django';
import { startTracker } from './noise/tracker';
import { startWeb } from './web';

/** For the calls that should pass, with room for a busy machine. */
const STEP_MS = 15_000;

export type Run = (code: string, timeoutMs?: number) => Promise<EntryResult>;

export interface Stage {
  fresh<Result>(scenario: Case, use: (run: Run) => Promise<Result>): Promise<Result>;
}

export async function withStage<Result>(use: (stage: Stage) => Promise<Result>): Promise<Result> {
  const started: { stop(): Promise<void> }[] = [];
  const keep = <Service extends (typeof started)[number]>(service: Service) => {
    started.unshift(service);
    return service;
  };
  try {
    const tracker = keep(await startTracker());
    const web = keep(await startWeb(tracker.origin));
    const django = keep(await startDjango(tracker.origin));
    const product = keep(await startProduct());
    return await use({
      async fresh(scenario, inSession) {
        const isDjango = scenario.app === 'django';
        await (isDjango ? django.reset(scenario.faults ?? []) : web.reset(scenario.faults ?? []));
        const baseUrl = isDjango ? django.origin : web.origin;
        const { sessionId } = await product.call<{ sessionId: string }>('createSession', { baseUrl });
        const run: Run = (code, timeoutMs = STEP_MS) => product.execute(sessionId, code, timeoutMs);
        try {
          if (isDjango) await run(`context.addCookies([${JSON.stringify(django.cookie)}])`);
          return await inSession(run);
        } finally {
          await product.closeSession(sessionId);
        }
      },
    });
  } finally {
    for (const service of started) await service.stop();
  }
}
