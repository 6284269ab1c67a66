// The built-in fixtures of a spec: a fresh context for each test that asks for one, and the options of `use`.
import { browser, openContext, type Browser } from '../../api/browser';
import type { BrowserContext } from '../../api/browser-context';
import { discardContext } from '../../api/host-events';
import { printToConsole } from '../../core/callbacks';
import { notSupported } from '../../core/errors';
import { hasPendingCalls } from '../../core/host';
import { commonBuiltIns, contextOption, provided } from '../built-ins';
import type { BuiltIn, SetUp, Stage } from '../fixture-pool';
import type { FixtureTable } from '../suite';
import { runningTest } from '../test-run';
import type { SpecRun } from './spec-run';
import { CONTEXT_OPTIONS, leftAsideIn, refusedIn, WORKER_OPTIONS } from './use-options';

const TEST_ENDED = 'Test ended.';

/** Each is named once in a worker's life. The host has named those of the config. */
const alreadyNamed = new Set<string>();

function checkOptions(use: FixtureTable): void {
  const [refused] = refusedIn(use);
  if (refused) throw notSupported(refused);
  for (const name of leftAsideIn(use).filter(name => !alreadyNamed.has(name))) {
    alreadyNamed.add(name);
    printToConsole('warn', `Left aside: test.${name}`);
  }
}

/** The browser's version is heard of only with a context, and a test may ask for it before it has one. */
async function knownBrowser(): Promise<Browser> {
  if (!browser.version()) discardContext(await openContext({ api: 'browser' }, {}));
  return browser;
}

const freshContext: SetUp = async (fixtures, use) => {
  const run = runningTest() as SpecRun;
  if (run.phase === 'beforeAll' || run.phase === 'afterAll') {
    throw new Error(
      `"context" and "page" fixtures are not supported in "${run.phase}", since each test has its own. ` +
        'To share a page between tests, open one with browser.newPage().',
    );
  }
  checkOptions(run.use());
  const context = await (fixtures.browser as Browser)._open({ api: 'browser.newContext' });
  await use(context);
  run.hasClosedContext = true;
  context._closeReason = TEST_ENDED;
  // A call that the test never awaited must fail now, and not during the next test.
  if (hasPendingCalls()) await context.close({ reason: TEST_ENDED });
  else discardContext(context);
};

function mapValues(defaults: Record<string, unknown>, create: (name: string, value: unknown) => BuiltIn) {
  return Object.fromEntries(Object.entries(defaults).map(([name, value]) => [name, create(name, value)]));
}

export function specStage(use: FixtureTable): Stage {
  for (const name of leftAsideIn(use)) alreadyNamed.add(name);
  return {
    builtIns: {
      ...commonBuiltIns(),
      ...mapValues(WORKER_OPTIONS, (_name, definition) => ({ definition, scope: 'worker', isOption: true })),
      ...mapValues(CONTEXT_OPTIONS, contextOption),
      browser: { ...provided([], knownBrowser), scope: 'worker' },
      context: { definition: freshContext, needs: ['browser'] },
      page: provided(['context'], ({ context }) => (context as BrowserContext).newPage()),
    },
    use,
    unknownFixture: name =>
      name === 'mount' ? notSupported('The "mount" fixture') : new Error(`Test has unknown parameter "${name}".`),
  };
}
