// The `test` function of `@playwright/test`. What an entry declares with it runs when the entry's own code is done.
import { acted, entry, type EntryState } from '../core/entry-state';
import { callback, float, integer, object, oneOf, pick, string, type Options } from '../core/validate';
import { expect } from '../expect';
import { runPastedTests } from './pasted';
import { skipStep, step } from './step';
import { Suite, type Body, type Details, type FixtureTable, type HookKind, type Mark, type Modifier } from './suite';
import { toMark, type TestInfo } from './test-info';
import { runningTest } from './test-run';

/** The suites being declared, outermost first. */
const openSuites = new WeakMap<EntryState, Suite[]>();
const tablesOf = new WeakMap<object, FixtureTable[]>();

function suites(api: string): Suite[] {
  if (runningTest() || entry.isOver) {
    throw new Error(`Playwright Test did not expect ${api}() to be called here.`);
  }
  acted();
  const open = openSuites.get(entry);
  if (open) return open;
  const root = new Suite('');
  entry.followUps.push(() => runPastedTests(root));
  return openSuites.set(entry, [root]).get(entry) as Suite[];
}

function currentSuite(api: string): Suite {
  return suites(api).at(-1) as Suite;
}

function detailsIn(args: unknown[]): Details {
  const details: Details = args.find(argument => typeof argument === 'object') ?? {};
  for (const tag of [details.tag ?? []].flat()) {
    if (!String(tag).startsWith('@')) throw new Error(`Tag must start with "@" symbol, got "${tag}" instead.`);
  }
  for (const annotation of [details.annotation ?? []].flat()) {
    string((annotation as Options)?.type, 'details.annotation.type');
  }
  return details;
}

const marksFor = (types: Mark['type'][]): Mark[] => types.map(type => ({ type }));

function describer(...types: Mark['type'][]) {
  return (...args: unknown[]): void => {
    const declare = callback(args.at(-1), 'test.describe: callback');
    const suite = new Suite(typeof args[0] === 'string' ? args[0] : '', marksFor(types), detailsIn(args));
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

/** Pasted tests run in order, once, and with no time limit, so the options are only checked. */
function configure(options: Options): void {
  const api = 'test.describe.configure';
  pick(api, options, { mode: oneOf('default', 'parallel', 'serial'), retries: integer, timeout: float });
  acted();
}

function hook(kind: HookKind) {
  return (...args: unknown[]): void => {
    currentSuite(`test.${kind}`).hooks[kind].push(callback<Body>(args.at(-1), `test.${kind}: hook`));
  };
}

function info(): TestInfo {
  const running = runningTest();
  if (!running) throw new Error('test.info() can only be called while test is running');
  return running.info;
}

function setTimeout(timeout: number): void {
  const running = runningTest();
  if (running) running.info.setTimeout(timeout);
  else float(timeout, 'test.setTimeout: timeout');
  acted();
}

export function createTest(...tables: FixtureTable[]) {
  function declarer(...types: Mark['type'][]) {
    return (title: unknown, ...rest: unknown[]): void => {
      const body = callback<Body>(rest.at(-1), 'test: body');
      const test = { title: String(title), marks: marksFor(types), details: detailsIn(rest), body, tables };
      currentSuite('test').children.push({ ...test, path: [...suites('test')] });
    };
  }

  /** `test.skip` and its kin declare a test, mark the running one, or mark the suite, by their arguments. */
  function modifier(type: Modifier) {
    return (...args: unknown[]): void => {
      const [first, ...rest] = args;
      if (typeof first === 'string' && typeof args.at(-1) === 'function') return declarer(type)(first, ...rest);
      const running = runningTest();
      if (running) return acted(running.info[type](...args));
      const suite = currentSuite(`test.${type}`);
      const mark = toMark(type, typeof first === 'function' ? [true, ...rest] : args);
      if (mark && typeof first === 'function') suite.conditions.push({ body: first as Body, mark });
      else if (mark) suite.marks.push(mark);
    };
  }

  const inAnyMode = Object.assign(describer(), { only: describer('only') });
  const test = Object.assign(declarer(), {
    only: declarer('only'),
    skip: modifier('skip'),
    fixme: modifier('fixme'),
    fail: Object.assign(modifier('fail'), { only: declarer('fail', 'only') }),
    slow: modifier('slow'),
    describe: Object.assign(describer(), {
      only: describer('only'),
      skip: describer('skip'),
      fixme: describer('fixme'),
      serial: inAnyMode,
      parallel: inAnyMode,
      configure,
    }),
    setTimeout,
    beforeAll: hook('beforeAll'),
    beforeEach: hook('beforeEach'),
    afterEach: hook('afterEach'),
    afterAll: hook('afterAll'),
    use: (options: unknown) =>
      void Object.assign(currentSuite('test.use').options, object(options, 'test.use: options')),
    step: Object.assign(step, { skip: skipStep }),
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
