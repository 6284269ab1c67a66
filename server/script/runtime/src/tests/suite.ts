// The tests that an entry has declared, as a tree.

export type Body = (fixtures: Record<string, unknown>, info: unknown) => unknown;
export type HookKind = 'beforeAll' | 'beforeEach' | 'afterEach' | 'afterAll';
export type Modifier = 'skip' | 'fixme' | 'fail' | 'slow';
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
}

export class Suite {
  readonly children: (Suite | Test)[] = [];
  readonly hooks: Record<HookKind, Body[]> = { beforeAll: [], beforeEach: [], afterEach: [], afterAll: [] };
  /** From `test.use`. */
  readonly options: FixtureTable = {};
  readonly conditions: Condition[] = [];

  constructor(
    readonly title: string,
    readonly marks: Mark[] = [],
    readonly details: Details = {},
  ) {}
}

function hasOnly(node: Suite | Test): boolean {
  return node.marks.some(({ type }) => type === 'only') || (node instanceof Suite && node.children.some(hasOnly));
}

/** Those that the `only` marks choose, or all if there are none. */
export function chosenChildren({ children }: Suite): (Suite | Test)[] {
  return children.some(hasOnly) ? children.filter(hasOnly) : children;
}

export function chosenTests(suite: Suite): Test[] {
  return chosenChildren(suite).flatMap(child => (child instanceof Suite ? chosenTests(child) : child));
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
