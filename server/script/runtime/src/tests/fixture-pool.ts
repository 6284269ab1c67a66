// Works out which definition each fixture has for a test, from the built-in ones, `test.extend` and `test.use`.
import { builtIns } from './built-ins';
import type { FixtureTable, Test } from './suite';

export type Scope = 'test' | 'worker';
export type SetUp = (
  fixtures: Record<string, unknown>,
  use: (value: unknown) => Promise<void>,
  info: unknown,
) => unknown;

export interface BuiltIn {
  /** A value, or the function that sets one up. */
  definition: unknown;
  needs?: string[];
  scope?: Scope;
  /** Whatever it is set to is ready before any hook. */
  isOption?: boolean;
}

export interface Registration extends BuiltIn {
  name: string;
  /** The same in every pool that has this definition. */
  key: string;
  scope: Scope;
  isBuiltIn: boolean;
  auto?: boolean;
  /** The one that it overrides, which is what its own name means to it. */
  previous?: Registration;
  /** For an option: what it is if `test.use` sets it to undefined. */
  fallback?: Registration;
}

interface FixtureOptions {
  auto?: boolean;
  option?: boolean;
  scope?: Scope;
}

const tableIds = new WeakMap<FixtureTable, number>();
let lastTableId = 0;

function idOf(table: FixtureTable): number {
  if (!tableIds.has(table)) tableIds.set(table, ++lastTableId);
  return tableIds.get(table) as number;
}

/** The names in the first parameter of a test, a hook or a fixture. */
export function requestedBy(body: unknown): string[] {
  const source = String(body).replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, '');
  const start = /^[^(=]*\(\s*([{)])/.exec(source);
  if (!start)
    throw new Error('First argument must use the object destructuring pattern, as in async ({ page }) => {…}');
  if (start[1] === ')') return [];
  let pattern = '';
  for (let index = start[0].length, depth = 0; depth >= 0 && index < source.length; index++) {
    const character = source.charAt(index);
    if ('{[('.includes(character)) depth++;
    else if (')]}'.includes(character)) depth--;
    else if (depth === 0) pattern += character;
  }
  return pattern.split(',').flatMap(field => /[^\s:='"]+/.exec(field) ?? []);
}

/** Parts a definition from the options that it may be paired with. */
function unpair(given: unknown): [unknown, FixtureOptions] {
  if (!Array.isArray(given) || given.length !== 2 || typeof given[1] !== 'object') return [given, {}];
  const hasOptions = ['auto', 'box', 'option', 'scope', 'timeout', 'title'].some(key => key in Object(given[1]));
  return hasOptions || typeof given[0] === 'function' ? [given[0], given[1] ?? {}] : [given, {}];
}

export class FixturePool {
  readonly #byName = new Map<string, Registration>();

  constructor(test: Test) {
    for (const [name, builtIn] of Object.entries(builtIns())) {
      const registration: Registration = { scope: 'test', ...builtIn, name, key: name, isBuiltIn: true };
      if (builtIn.isOption) registration.fallback = registration;
      this.#byName.set(name, registration);
    }
    for (const table of test.tables) {
      for (const name of Object.keys(table)) {
        const registration = this.#register(table, name);
        if (unpair(table[name])[1].option) registration.fallback = registration;
      }
    }
    for (const { options } of test.path) for (const name of Object.keys(options)) this.#register(options, name);
  }

  #register(table: FixtureTable, name: string): Registration {
    const [definition, { auto, option, scope }] = unpair(table[name]);
    const previous = this.#byName.get(name);
    if (previous && scope && scope !== previous.scope) {
      throw new Error(`Fixture "${name}" has already been registered as a { scope: '${previous.scope}' } fixture.`);
    }
    const fallback = previous?.fallback;
    const registration: Registration =
      definition === undefined && fallback && !option
        ? fallback
        : {
            name,
            key: `${idOf(table)} ${name}`,
            definition,
            scope: scope ?? previous?.scope ?? 'test',
            isBuiltIn: false,
            isOption: previous?.isOption,
            auto: auto ?? previous?.auto,
            previous,
            fallback,
          };
    this.#byName.set(name, registration);
    return registration;
  }

  find(name: string): Registration | undefined {
    return this.#byName.get(name);
  }

  all(): Registration[] {
    return [...this.#byName.values()];
  }

  /** Tests can share the user's worker fixtures if this is the same for them. It is empty if there are none. */
  get workerKey(): string {
    const own = this.all().filter(({ scope, isBuiltIn, isOption }) => scope === 'worker' && !isBuiltIn && !isOption);
    return own.map(({ key }) => key).join();
  }
}
