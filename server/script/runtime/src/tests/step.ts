// `test.step`.
import { printToConsole } from '../core/callbacks';
import { acted } from '../core/entry-state';
import { TimeoutError } from '../core/errors';
import { clearTimeout, setTimeout } from '../core/timers';
import { callback, type Options } from '../core/validate';
import { Skip, toMark } from './test-info';
import { runningTest } from './test-run';

async function runBody(title: string, body: (info: object) => unknown, ms: number): Promise<unknown> {
  const run = runningTest();
  const testInfo = run?.info;
  const outer = run?.stepTitles ?? [];
  if (run) run.stepTitles = [...outer, title];
  const skip = new Skip();
  const info = {
    titlePath: [...(testInfo?.titlePath ?? []), ...outer, title],
    annotations: [],
    attach: (...args: unknown[]) => Reflect.apply(Reflect.get(Object(testInfo), 'attach'), testInfo, args),
    skip(...args: unknown[]) {
      if (toMark('skip', args)) throw skip;
    },
  };
  let timer;
  const limit = new Promise((_, reject) => {
    if (ms > 0) timer = setTimeout(() => reject(new TimeoutError(`Step timeout of ${ms}ms exceeded.`)), ms);
  });
  try {
    return await Promise.race([body(info), limit]);
  } catch (error) {
    if (error !== skip) throw error;
    return undefined;
  } finally {
    clearTimeout(timer);
    if (run) run.stepTitles = outer;
  }
}

export async function step(title: unknown, body: unknown, options?: Options): Promise<unknown> {
  const given = callback(body, 'test.step: body');
  printToConsole('info', `Step: ${title}`);
  return runBody(String(title), given, Number(options?.timeout));
}

export async function skipStep(title: unknown): Promise<void> {
  printToConsole('info', runningTest() ? `Step: ${title} (skipped)` : `Skipped step: ${title}`);
  acted();
}
