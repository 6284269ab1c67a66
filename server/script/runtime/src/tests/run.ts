// Runs an entry's tests in order on the session's page. It stops at the first failure, which leaves the page to look at.
import { checkLaunchOptions } from '../api/browser';
import { context } from '../api/browser-context';
import { applyContextOptions } from '../api/context-options';
import { rejectUnsupportedOptions } from '../api/unsupported';
import { printToConsole, reportError } from '../core/callbacks';
import { entry, takeSoftFailures, type EntryState } from '../core/entry-state';
import { explain } from '../core/explain';
import { printCall } from '../core/title';
import type { Options } from '../core/validate';
import { Fixtures } from './fixtures';
import { Suite, type Callable, type FixtureTable, type Mark, type Test } from './suite';
import { Skip, TestInfo } from './test-info';

let running: { info: TestInfo; entry: EntryState } | undefined;

export function runningTest(): TestInfo | undefined {
  return running?.entry === entry && !entry.isOver ? running.info : undefined;
}

function optionsOf(path: Suite[]): FixtureTable {
  return Object.assign({}, ...path.map(suite => suite.options));
}

async function applyOptions(options: FixtureTable): Promise<void> {
  if (Object.keys(options).length === 0) return;
  const { launchOptions, contextOptions, headless, channel, actionTimeout, navigationTimeout, ...others } = options;
  rejectUnsupportedOptions('test.use', options);
  checkLaunchOptions({ headless, channel, ...(launchOptions as Options) });
  if (actionTimeout !== undefined) context.setDefaultTimeout(actionTimeout);
  if (navigationTimeout !== undefined) context.setDefaultNavigationTimeout(navigationTimeout);
  const site = { api: 'test.use', title: printCall('test.use', [options]), timeout: entry.settings.timeoutMs };
  await applyContextOptions(site, { ...(contextOptions as Options), ...others });
}

/** Runs `steps` until one fails, then all of `cleanUps`, with fixtures of their own. */
async function runTogether(info: TestInfo, path: Suite[], steps: Callable[], cleanUps: Callable[]): Promise<void> {
  const fixtures = new Fixtures(optionsOf(path), info);
  const note = (errors: unknown[]) => {
    for (const error of errors) {
      if (error instanceof Skip) {
        if (info.errors.length === 0) info.status = info.expectedStatus = 'skipped';
        continue;
      }
      explain(error);
      info.errors.push(error);
      info.status = 'failed';
    }
  };
  const attempt = async (group: Callable[]) => {
    try {
      for (const step of group) {
        const result = await fixtures.call(step);
        if (step.decides) info[step.decides](result);
      }
      note(takeSoftFailures());
    } catch (error) {
      note([error, ...takeSoftFailures()]);
    }
  };
  running = { info, entry };
  await attempt(steps);
  for (const cleanUp of cleanUps) await attempt([cleanUp]);
  note(await fixtures.tearDown());
  running = undefined;
}

function throwFirst({ errors }: TestInfo): void {
  for (const error of errors.slice(1)) reportError('the same test', error);
  if (errors.length > 0) throw errors[0];
}

async function runTest(test: Test, path: Suite[]): Promise<void> {
  const lineage = [...path, test];
  const info = new TestInfo(
    lineage.map(({ title }) => title).filter(Boolean),
    lineage.map(({ details }) => details),
  );
  const isMarked = (mark: Mark) => lineage.some(({ marks }) => marks.includes(mark));
  const report = (level: string, sign: string) => printToConsole(level, `${sign} ${info.titlePath.join(' › ')}`);
  if (isMarked('skip')) return report('info', 'Skipped:');
  if (isMarked('fail')) info.fail();

  const conditions = path.flatMap(suite => suite.conditions);
  const before = path.flatMap(suite => suite.hooks.beforeEach);
  await runTogether(
    info,
    path,
    [...conditions, ...before, test],
    path.toReversed().flatMap(suite => suite.hooks.afterEach),
  );

  if (info.status === info.expectedStatus) return report('info', info.status === 'skipped' ? 'Skipped:' : 'Passed:');
  report('error', 'Failed:');
  throwFirst(info);
  throw new Error('Expected to fail, but passed.');
}

function hasOnly(node: Suite | Test): boolean {
  return node.marks.includes('only') || (node instanceof Suite && node.children.some(hasOnly));
}

async function runHooks(hooks: Callable[], path: Suite[]): Promise<TestInfo> {
  const info = new TestInfo(path.map(({ title }) => title).filter(Boolean));
  await runTogether(info, path, hooks, []);
  return info;
}

export async function runSuite(suite: Suite, parents: Suite[] = []): Promise<void> {
  const path = [...parents, suite];
  const children = suite.children.some(hasOnly) ? suite.children.filter(hasOnly) : suite.children;
  const isLive = !path.some(({ marks }) => marks.includes('skip'));
  const hooks = isLive && children.length > 0 ? suite.hooks : { beforeAll: [], afterAll: [] };
  if (isLive) await applyOptions(suite.options);

  const errors: unknown[] = [];
  try {
    const setUp = await runHooks(hooks.beforeAll, path);
    throwFirst(setUp);
    if (setUp.status === 'skipped') suite.marks.push('skip');
    for (const child of children) await (child instanceof Suite ? runSuite(child, path) : runTest(child, path));
  } catch (error) {
    errors.push(error);
  }
  const cleanUp = await runHooks(hooks.afterAll, path);
  cleanUp.errors.unshift(...errors);
  throwFirst(cleanUp);
}
