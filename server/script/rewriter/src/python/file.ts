// What the statements of one Python file share: its imports, helpers, fixtures and names.
import type { Node } from '@babel/types';
import { FreeNames } from '../free-names';
import type { Problems } from '../problems';
import { type Binding, isCaptured, type Scopes } from '../syntax/scopes';
import { type Helper, HELPERS } from './helpers';

const RESERVED = `
  and as assert async await break class continue def del elif else except finally for from global if import in is lambda
  nonlocal not or pass raise return try while with yield abs all any bool bytes dict float format int isinstance len list
  max min object print range str base64 decimal json math os pytest random re time urllib expect page context browser
  playwright browser_name new_context api`.match(/\w+/g) as string[];

export function snakeCase(name: string): string {
  const words = name.replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3_$2$4');
  // Python folds some letters together in names, so only ASCII ones are sure to stay apart.
  return words
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/\W+/g, '_')
    .replace(/^_+|_+$/g, '')
    .toLowerCase();
}

export class PythonFile {
  readonly modules = new Set<string>();
  /** From `playwright.sync_api`. */
  readonly classes = new Set<string>();
  /** From `collections.abc`. */
  readonly abstractClasses = new Set<string>();
  readonly fixtures = new Set<string>();
  readonly helpers = new Set<keyof typeof HELPERS>();
  /** The promises that a `with page.expect_…()` stands for. */
  readonly waits = new Set<Binding>();
  /** Those whose block has ended. */
  readonly endedWaits = new Set<Binding | undefined>();
  /** The calls that a `Promise.all` awaits. */
  readonly awaited = new Set<Node>();
  /** What stands above the first statement of each step. */
  readonly headings = new Map<Node, string[]>();
  /** The functions that the current statement needs defined before it. Absent where there is no room for any. */
  definitions: string[] | undefined;
  readonly #names = new Map<Binding, string>();
  readonly #free = new FreeNames([...RESERVED, ...Object.keys(HELPERS)]);
  #locals: Binding[] = [];

  constructor(
    scopes: Scopes,
    readonly problems: Problems,
    /** The context options that the test sets. */
    readonly contextKeywords: string[],
  ) {
    for (const binding of scopes.shared) if (binding.declaration) this.nameOf(binding);
    this.#locals = [];
  }

  module(name: string): string {
    this.modules.add(name);
    return name;
  }

  helper(name: keyof typeof HELPERS): string {
    this.helpers.add(name);
    for (const module of (HELPERS[name] as Helper).imports ?? []) this.modules.add(module);
    return name;
  }

  fixture(name: string): string {
    this.fixtures.add(name);
    return name;
  }

  newName(wanted: string): string {
    return this.#free.take(wanted);
  }

  nameOf(binding: Binding): string {
    const known = this.#names.get(binding);
    if (known) return known;
    const name = this.newName(snakeCase(binding.name).replace(/^(?=\d|$)/, 'value'));
    this.#names.set(binding, name);
    this.#locals.push(binding);
    return name;
  }

  /** Python has no block scope, so a name is free again only when the block that declared it is over. */
  inScope<T>(declared: Binding[], work: () => T): T {
    const outer = this.#locals;
    this.#locals = [];
    try {
      declared.forEach(binding => this.nameOf(binding));
      return work();
    } finally {
      for (const binding of this.#locals) if (!isCaptured(binding)) this.#free.release(this.nameOf(binding));
      this.#locals = outer;
    }
  }

  withDefinitions<T>(definitions: string[] | undefined, work: () => T): T {
    const outer = this.definitions;
    this.definitions = definitions;
    try {
      return work();
    } finally {
      this.definitions = outer;
    }
  }
}
