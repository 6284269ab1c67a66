// The `test` function of `@playwright/test`. What an entry declares with it runs when the entry's own code is done.
import { printToConsole } from '../core/callbacks';
import { acted, entry, type EntryState } from '../core/entry-state';
import { TimeoutError } from '../core/errors';
import { clearTimeout, setTimeout } from '../core/timers';
import { callback, object, type Options } from '../core/validate';
import { expect } from '../expect';
import { runningTest, runSuite } from './run';
import { Suite, type Body, type Details, type FixtureTable, type HookKind, type Mark } from './suite';
import { Skip, TestInfo } from './test-info';

/** The suites being declared, outermost first. */
const openSuites = new WeakMap<EntryState, Suite[]>();
const tablesOf = new WeakMap<object, FixtureTable[]>();

function suites(api: string): Suite[] {
  if (runningTest() || entry.isOver) throw new Error(`Playwright Test did not expect ${api}() to be called here.`);
  acted();
  const open = openSuites.get(entry);
  if (open) return open;
  const root = new Suite('', []);
  entry.followUps.push(() => runSuite(root));
  return openSuites.set(entry, [root]).get(entry) as Suite[];
}

function currentSuite(api: string): Suite {
  return suites(api).at(-1) as Suite;
}

function detailsIn(args: unknown[]): Details {
  return args.find(argument => typeof argument === 'object') ?? {};
}

function describer(...marks: Mark[]) {
  return (...args: unknown[]): void => {
    const declare = callback(args.at(-1), 'test.describe: callback');
    const suite = new Suite(typeof args[0] === 'string' ? args[0] : '', [...marks], detailsIn(args));
    currentSuite('test.describe').children.push(suite);
    const open = suites('test.describe');
    open.push(suite);
    try {
      declare();
    } finally {
      open.pop();
    }
  };
}

async function step(title: unknown, body: unknown, options?: Options): Promise<unknown> {
  const run = callback(body, 'test.step: body');
  const ms = Number(options?.timeout);
  printToConsole('info', `Step: ${title}`);
  let timer;
  const limit = new Promise((_, reject) => {
    if (ms > 0) timer = setTimeout(() => reject(new TimeoutError(`Step timeout of ${ms}ms exceeded.`)), ms);
  });
  let isSkipped = false;
  const info = new TestInfo([...(runningTest()?.titlePath ?? []), String(title)]);
  info.skip = (...args) => {
    isSkipped = args.length === 0 || Boolean(args[0]);
    if (isSkipped) throw new Skip();
  };
  try {
    return await Promise.race([run(info), limit]);
  } catch (error) {
    if (!isSkipped) throw error;
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

function info(): TestInfo {
  const running = runningTest();
  if (!running) throw new Error('test.info() can only be called while test is running');
  return running;
}

export function createTest(...tables: FixtureTable[]) {
  function declarer(...marks: Mark[]) {
    return (title: unknown, ...rest: unknown[]): void => {
      const body = callback<Body>(rest.at(-1), 'test: body');
      currentSuite('test').children.push({ title: String(title), marks, details: detailsIn(rest), body, tables });
    };
  }

  /** `test.skip` and its kin declare a test, mark the running one, or mark the suite, by their arguments. */
  function modifier(mark: 'skip' | 'fail') {
    return (...args: unknown[]): void => {
      if (typeof args[0] === 'string' && typeof args.at(-1) === 'function')
        return declarer(mark)(args[0], ...args.slice(1));
      const running = runningTest();
      if (running) return running[mark](...args);
      const suite = currentSuite(`test.${mark}`);
      if (typeof args[0] === 'function') suite.conditions.push({ body: args[0] as Body, tables, decides: mark });
      else if (args.length === 0 || args[0]) suite.marks.push(mark);
    };
  }

  function hook(kind: HookKind) {
    return (...args: unknown[]): void => {
      currentSuite(`test.${kind}`).hooks[kind].push({
        body: callback<Body>(args.at(-1), `test.${kind}: hook`),
        tables,
      });
    };
  }

  // Tests always run one after another, once, and with no time limit of their own.
  const inOrder = Object.assign(describer(), { only: describer('only') });
  const test = Object.assign(declarer(), {
    only: declarer('only'),
    skip: modifier('skip'),
    fixme: modifier('skip'),
    fail: Object.assign(modifier('fail'), { only: declarer('fail', 'only') }),
    describe: Object.assign(describer(), {
      only: describer('only'),
      skip: describer('skip'),
      fixme: describer('skip'),
      serial: inOrder,
      parallel: inOrder,
      configure: () => acted(),
    }),
    slow: () => acted(runningTest()?.slow()),
    setTimeout: (timeout: number) => acted(runningTest()?.setTimeout(timeout)),
    beforeAll: hook('beforeAll'),
    beforeEach: hook('beforeEach'),
    afterEach: hook('afterEach'),
    afterAll: hook('afterAll'),
    use: (options: unknown) =>
      void Object.assign(currentSuite('test.use').options, object(options, 'test.use: options')),
    step: Object.assign(step, {
      skip: async (title: unknown) => acted(printToConsole('info', `Skipped step: ${title}`)),
    }),
    abort(message?: string): never {
      throw new Error(`Test aborted${message ? `: ${message}` : ''}`);
    },
    extend: (table: unknown): unknown => createTest(...tables, object(table, 'test.extend: fixtures')),
    expect,
    info,
  });
  tablesOf.set(test, tables);
  return test;
}

export function mergeTests(...tests: object[]): unknown {
  return createTest(...new Set(tests.flatMap(test => tablesOf.get(test) ?? [])));
}
