// Runs an entry's tests in order on the session's page. It stops at the first failure, which leaves the page to look at.
import { browser, checkLaunchOptions } from '../api/browser';
import type { BrowserContext } from '../api/browser-context';
import { applyContextOptions, applyTimeouts } from '../api/context-options';
import { borrowContext, returnContext, takeOwedPage } from '../api/loan';
import { entryContext, entryPage } from '../api/registry';
import { rejectUnsupportedOptions } from '../api/unsupported';
import { printToConsole, reportError } from '../core/callbacks';
import { entry } from '../core/entry-state';
import { notSupported } from '../core/errors';
import { printCall } from '../core/title';
import type { Options } from '../core/validate';
import { commonBuiltIns, provided } from './built-ins';
import type { SetUp, Stage } from './fixture-pool';
import { Runner } from './runner';
import { chosenChildren, skips, Suite, testsOf, type FixtureTable, type Test } from './suite';
import { TestInfo } from './test-info';
import { TestRun } from './test-run';

const lendContext: SetUp = async (_fixtures, use) => {
  borrowContext();
  await use(entryContext());
  returnContext();
};

function sessionStage(): Stage {
  const settings = (['baseURL', 'testIdAttribute', 'isMobile', 'hasTouch'] as const).map(name => [
    name,
    provided([], () => entryContext()._settings[name]),
  ]);
  return {
    builtIns: {
      ...commonBuiltIns(),
      ...Object.fromEntries(settings),
      viewport: provided([], () => entryPage().viewportSize()),
      browser: { definition: browser, scope: 'worker' },
      context: { definition: lendContext },
      page: provided(['context'], ({ context }) =>
        context === entryContext() ? (takeOwedPage() ?? entryPage()) : (context as BrowserContext).newPage(),
      ),
    },
    use: {},
    unknownFixture: name => notSupported(`The "${name}" fixture`, 'If it is your own, paste its test.extend() too.'),
  };
}

async function applyOptions(options: FixtureTable): Promise<void> {
  if (Object.keys(options).length === 0) return;
  const { launchOptions, contextOptions, headless, channel, ...others } = options;
  rejectUnsupportedOptions('test.use', options);
  checkLaunchOptions({ headless, channel, ...(launchOptions as Options) });
  applyTimeouts(entryContext(), options);
  const site = { api: 'test.use', title: printCall('test.use', [options]), timeout: entry.settings.timeoutMs };
  await applyContextOptions(site, entryContext(), { ...(contextOptions as Options), ...others });
}

function conclude({ info, errors, isFailure }: TestRun): void {
  const report = (level: string, sign: string) => printToConsole(level, `${sign} ${info.titlePath.join(' › ')}`);
  if (!isFailure) return report('info', info.status === 'skipped' ? 'Skipped:' : 'Passed:');
  report('error', 'Failed:');
  for (const error of errors.slice(1)) reportError('the same test', error);
  throw errors.length > 0 ? errors[0] : new Error('Expected to fail, but passed.');
}

export async function runPastedTests(root: Suite): Promise<void> {
  const tests = testsOf(root, chosenChildren);
  const runner = new Runner();
  const stage = sessionStage();

  async function runTest(test: Test): Promise<void> {
    const next = tests[tests.indexOf(test) + 1];
    const run = new TestRun(test, new TestInfo(test));
    run.attach();
    await runner.run(run, stage, next);
    if (!next) await runner.shutDown(run);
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
