// The tests that an entry or a file has declared, as a tree.

export type Body = (fixtures: Record<string, unknown>, info: unknown) => unknown;
export type HookKind = 'beforeAll' | 'beforeEach' | 'afterEach' | 'afterAll';
export type Modifier = 'skip' | 'fixme' | 'fail' | 'slow';
export type Mode = 'default' | 'parallel' | 'serial';
/** By name: a value, a function that sets one up, or either with its options, as `test.extend` takes them. */
export type FixtureTable = Record<string, unknown>;

export interface Mark {
  type: Modifier | 'only';
  description?: string;
}

/** The optional second argument of `test` and `test.describe`. */
export interface Details {
  tag?: string | string[];
  annotation?: unknown;
}

export interface Hook {
  title: string;
  body: Body;
}

/** From `test.skip(callback)` and its kin. The body says whether the mark applies. */
export interface Condition {
  mark: Mark;
  body: Body;
}

export interface Test {
  title: string;
  marks: Mark[];
  details: Details;
  body: Body;
  /** From `test.extend`, oldest first. */
  tables: FixtureTable[];
  /** The suites around it, outermost first. */
  path: Suite[];
  /** Holds the stack at its declaration. */
  origin: Error;
}

export class Suite {
  readonly children: (Suite | Test)[] = [];
  readonly hooks: Record<HookKind, Hook[]> = { beforeAll: [], beforeEach: [], afterEach: [], afterAll: [] };
  /** From `test.use`. */
  readonly options: FixtureTable = {};
  readonly conditions: Condition[] = [];
  /** From `describe.configure`. */
  readonly settings: { mode?: Mode; retries?: number; timeout?: number } = {};
  /** Holds the stack at its declaration. */
  readonly origin = new Error();

  constructor(
    readonly title: string,
    readonly marks: Mark[] = [],
    readonly details: Details = {},
  ) {}
}

export function hasOnly(node: Suite | Test): boolean {
  return node.marks.some(({ type }) => type === 'only') || (node instanceof Suite && node.children.some(hasOnly));
}

/** Those that the `only` marks choose, or all if there are none. */
export function chosenChildren({ children }: Suite): (Suite | Test)[] {
  return children.some(hasOnly) ? children.filter(hasOnly) : children;
}

export function testsOf(suite: Suite, childrenOf = ({ children }: Suite) => children): Test[] {
  return childrenOf(suite).flatMap(child => (child instanceof Suite ? testsOf(child, childrenOf) : child));
}

export function skips(marks: Mark[]): boolean {
  return marks.some(({ type }) => type === 'skip' || type === 'fixme');
}

export function marksOf(test: Test): Mark[] {
  return [...test.path, test].flatMap(({ marks }) => marks);
}

export function titlesOf(test: Test): string[] {
  return [...test.path.map(({ title }) => title).filter(Boolean), test.title];
}

export function tagsOf(test: Test): string[] {
  return [...test.path, test].flatMap(({ title, details }) => [title.match(/@\S+/g) ?? [], details.tag ?? []].flat());
}

/** The innermost that `describe.configure` has set. */
export function settingOf(test: Test, name: 'retries' | 'timeout'): number | undefined {
  return test.path.findLast(({ settings }) => settings[name] !== undefined)?.settings[name];
}
