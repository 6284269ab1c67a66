// The test that Playwright Test is running in this process: its name, its steps and its clock.

import type { TestRef } from './generated';
import type { RunningTest, Step } from './internals';

/** Filled in as Playwright's modules load. */
export const playwright = {
  monotonicTime: (): number => performance.now(),
  currentTest: (): RunningTest | null => null,
};

export function refOf(test: RunningTest): TestRef {
  const { testId: id, retry, titlePath, file, project } = test;
  return { id, retry, titles: titlePath.slice(1), file, project: project.name, othersLeft: 0 };
}

/** The unfinished steps that lead to the one with that id, or with no id to the latest. */
export function stepsTo(id: string | undefined, among = playwright.currentTest()?._steps ?? []): Step[] {
  for (const step of among.filter(each => !each.endWallTime).reverse()) {
    if (step.stepId === id) return [step];
    const inner = stepsTo(id, step.steps);
    if (inner.length > 0 || id === undefined) return [step, ...inner];
  }
  return [];
}

/** Some versions file `toPass` and `expect.poll` under the user's own steps. */
export const isAssertion = ({ category, apiName }: Step): boolean =>
  category === 'expect' || /^expect\./.test(apiName ?? '');

export function titlesOf(steps: Step[]): string[] {
  return steps.filter(step => step.category === 'test.step' && !isAssertion(step)).map(step => step.title);
}

let stops = 0;
let stoppedAt = 0;

function running() {
  const manager = playwright.currentTest()?._timeoutManager;
  return manager?._running && { manager, runnable: manager._running };
}

/** The milliseconds until the test or its hook times out. */
export function timeLeft(): number {
  const { runnable } = running() ?? {};
  if (!runnable?.timer) return Infinity;
  return runnable.deadline - (stops > 0 ? stoppedAt : playwright.monotonicTime());
}

export const isClockStopped = (): boolean => stops > 0;

/** The test does not see its timeout change, as it would with `setTimeout`. */
export function giveTime(milliseconds: number): void {
  const { manager, runnable } = running() ?? {};
  if (!manager || !runnable) return;
  runnable.start += milliseconds;
  if (stops === 0) manager._updateTimeout(runnable);
}

export async function withClockStopped<T>(work: () => Promise<T>): Promise<T> {
  if (stops++ === 0) stoppedAt = playwright.monotonicTime();
  const { runnable } = running() ?? {};
  clearTimeout(runnable?.timer);
  try {
    return await work();
  } finally {
    stops--;
    if (stops === 0 && runnable === running()?.runnable) giveTime(playwright.monotonicTime() - stoppedAt);
  }
}

/** Waits for `work`, but gives undefined once the test has only `margin` milliseconds left. */
export function beforeDeadline<T>(work: Promise<T>, margin: number): Promise<T | undefined> {
  const RECHECK_MS = 250;
  return new Promise((resolve, reject) => {
    let timer: NodeJS.Timeout | undefined;
    const check = () => {
      const left = timeLeft() - margin;
      if (left <= 0 && stops === 0) return resolve(undefined);
      timer = setTimeout(check, Math.min(Math.max(left, 1), RECHECK_MS)).unref();
    };
    check();
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
