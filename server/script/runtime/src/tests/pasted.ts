// Runs an entry's tests in order on the session's page. It stops at the first failure, which leaves the page to look at.
import { checkLaunchOptions } from '../api/browser';
import { applyContextOptions } from '../api/context-options';
import { entryContext } from '../api/registry';
import { rejectUnsupportedOptions } from '../api/unsupported';
import { printToConsole, reportError } from '../core/callbacks';
import { entry } from '../core/entry-state';
import { printCall } from '../core/title';
import type { Options } from '../core/validate';
import { requestedBy, type SetUp } from './fixture-pool';
import { Runner } from './runner';
import { chosenChildren, chosenTests, skips, Suite, type FixtureTable, type Test } from './suite';
import { TestRun } from './test-run';

/** An exported test gives its base URL as a function that prefers the config's. The console has no config. */
async function resolveBaseUrl(given: unknown): Promise<unknown> {
  if (typeof given !== 'function' || requestedBy(given).some(name => name !== 'baseURL')) return given;
  let baseURL: unknown;
  await (given as SetUp)({}, async value => void (baseURL = value), undefined);
  return baseURL;
}

async function applyOptions(options: FixtureTable): Promise<void> {
  if (Object.keys(options).length === 0) return;
  const { launchOptions, contextOptions, headless, channel, ...others } = options;
  rejectUnsupportedOptions('test.use', options);
  checkLaunchOptions({ headless, channel, ...(launchOptions as Options) });
  const context = entryContext();
  if (options.actionTimeout !== undefined) context.setDefaultTimeout(options.actionTimeout);
  if (options.navigationTimeout !== undefined) context.setDefaultNavigationTimeout(options.navigationTimeout);
  if (others.baseURL) others.baseURL = await resolveBaseUrl(others.baseURL);
  const site = { api: 'test.use', title: printCall('test.use', [options]), timeout: entry.settings.timeoutMs };
  await applyContextOptions(site, context, { ...(contextOptions as Options), ...others });
}

function conclude({ info, errors, isFailure }: TestRun): void {
  const report = (level: string, sign: string) => printToConsole(level, `${sign} ${info.titlePath.join(' › ')}`);
  if (!isFailure) return report('info', info.status === 'skipped' ? 'Skipped:' : 'Passed:');
  report('error', 'Failed:');
  for (const error of errors.slice(1)) reportError('the same test', error);
  throw errors.length > 0 ? errors[0] : new Error('Expected to fail, but passed.');
}

export async function runPastedTests(root: Suite): Promise<void> {
  const tests = chosenTests(root);
  const runner = new Runner();

  async function runTest(test: Test): Promise<void> {
    const next = tests[tests.indexOf(test) + 1];
    const run = new TestRun(test);
    run.attach();
    await runner.run(run, next);
    run.detach();
    conclude(run);
  }

  async function runSuite(suite: Suite, isLive: boolean): Promise<void> {
    if (isLive) await applyOptions(suite.options);
    for (const child of chosenChildren(suite)) {
      await (child instanceof Suite ? runSuite(child, isLive && !skips(child.marks)) : runTest(child));
    }
  }

  await runSuite(root, !skips(root.marks));
}
