// The tests that an entry has declared, as a tree.

export type Body = (fixtures: Record<string, unknown>, info: unknown) => unknown;
export type HookKind = 'beforeAll' | 'beforeEach' | 'afterEach' | 'afterAll';
export type Mark = 'only' | 'skip' | 'fail';
/** By name: a value, a function that sets one up, or either with its options, as `test.extend` takes them. */
export type FixtureTable = Record<string, unknown>;

/** The optional second argument of `test` and `test.describe`. */
export interface Details {
  tag?: string | string[];
  annotation?: unknown;
}

export interface Callable {
  body: Body;
  /** From `test.extend`, oldest first. */
  tables: FixtureTable[];
  /** Set if the body is a condition, whose result says whether the test is skipped or expected to fail. */
  decides?: 'skip' | 'fail';
}

export interface Test extends Callable {
  title: string;
  marks: Mark[];
  details: Details;
}

export class Suite {
  readonly children: (Suite | Test)[] = [];
  readonly hooks: Record<HookKind, Callable[]> = { beforeAll: [], beforeEach: [], afterEach: [], afterAll: [] };
  /** From `test.use`. */
  readonly options: FixtureTable = {};
  /** From `test.skip(callback)` and `test.fail(callback)`. */
  readonly conditions: Callable[] = [];

  constructor(
    readonly title: string,
    readonly marks: Mark[],
    readonly details: Details = {},
  ) {}
}
