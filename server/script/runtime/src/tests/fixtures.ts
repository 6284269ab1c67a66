// Sets up the fixtures that a test or a hook names in its first parameter, and tears them down.
import { newRequestContext } from '../api/api-request';
import { browser } from '../api/browser';
import { context } from '../api/browser-context';
import { borrowContext, returnContext, takeOwedPage } from '../api/loan';
import { entryPage } from '../api/registry';
import { library } from '../console/modules';
import { configuration } from '../core/configuration';
import { notSupported } from '../core/errors';
import type { Options } from '../core/validate';
import type { Callable, FixtureTable } from './suite';

type SetUp = (fixtures: Record<string, unknown>, use: (value: unknown) => Promise<void>, info: unknown) => unknown;

const SETTING_UP = Symbol('setting up');

function requestedBy(body: unknown): string[] {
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
  return pattern.split(',').flatMap(field => /^[^\s:=]+/.exec(field.trim()) ?? []);
}

/** Parts a definition from the options that it may be paired with. */
function unpair(definition: unknown): [unknown, { auto?: boolean }] {
  const isPair = Array.isArray(definition) && definition.length === 2 && typeof definition[1] === 'object';
  const hasOptions =
    isPair && ['auto', 'box', 'option', 'scope', 'timeout', 'title'].some(key => key in Object(definition[1]));
  return hasOptions ? [definition[0], definition[1]] : [definition, {}];
}

export class Fixtures {
  /** By name and by the table that defined it, since one may build on an older fixture of the same name. */
  readonly #values = new Map<FixtureTable | undefined, Map<string, unknown>>();
  readonly #tearDowns: (() => unknown)[] = [];

  /** `options` come from `test.use`, and win over the tables. */
  constructor(
    private readonly options: FixtureTable,
    private readonly info: unknown,
  ) {}

  async call({ body, tables }: Callable): Promise<unknown> {
    const all = [...tables, this.options];
    for (const [name, definition] of tables.flatMap(table => Object.entries(table))) {
      if (unpair(definition)[1].auto) await this.#get(name, all, all.length);
    }
    return body(await this.#gather(body, all), this.info);
  }

  /** `overriding` is the fixture being set up, whose own name means the one from before its table. */
  async #gather(user: unknown, tables: FixtureTable[], overriding?: { name: string; index: number }) {
    const fixtures: Record<string, unknown> = {};
    for (const name of requestedBy(user)) {
      fixtures[name] = await this.#get(name, tables, name === overriding?.name ? overriding.index : tables.length);
    }
    return fixtures;
  }

  async #get(name: string, tables: FixtureTable[], before: number): Promise<unknown> {
    const index = tables.slice(0, before).findLastIndex(table => table[name] !== undefined);
    const table = tables[index];
    const values = this.#values.get(table) ?? new Map<string, unknown>();
    this.#values.set(table, values);
    if (values.has(name)) {
      if (values.get(name) === SETTING_UP) throw new Error(`Fixture "${name}" depends on itself.`);
      return values.get(name);
    }
    values.set(name, SETTING_UP);
    try {
      const [definition] = table ? unpair(table[name]) : [await this.#builtIn(name, tables)];
      const isSetUp = table && typeof definition === 'function';
      values.set(
        name,
        isSetUp
          ? await this.#setUp(name, definition as SetUp, await this.#gather(definition, tables, { name, index }))
          : definition,
      );
    } catch (error) {
      values.delete(name);
      throw error;
    }
    return values.get(name);
  }

  #setUp(name: string, setUp: SetUp, fixtures: Record<string, unknown>): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const use = (value: unknown) =>
        new Promise<void>(release => {
          this.#tearDowns.push(() => {
            release();
            return finished;
          });
          resolve(value);
        });
      const finished = (async () => setUp(fixtures, use, this.info))();
      finished.then(() => reject(new Error(`use() was not called in fixture "${name}"`)), reject);
    });
  }

  async #builtIn(name: string, tables: FixtureTable[]): Promise<unknown> {
    switch (name) {
      case 'context':
        borrowContext('The context fixture');
        this.#tearDowns.push(returnContext);
        return context;
      case 'page':
        await this.#get('context', tables, tables.length);
        return takeOwedPage() ?? entryPage();
      case 'request':
        // The other options reach it through the session's context, but that context's cookies do not.
        return newRequestContext({ storageState: await this.#get('storageState', tables, tables.length) });
      case 'storageState':
        return (this.options.contextOptions as Options)?.storageState;
      case 'browser':
        return browser;
      case 'playwright':
        return library();
      case 'browserName':
        return 'chromium';
      case 'baseURL':
      case 'testIdAttribute':
        return configuration[name];
      case 'viewport':
        return entryPage().viewportSize();
      case 'isMobile':
      case 'hasTouch':
        return configuration[name];
      default:
        throw notSupported(`The "${name}" fixture`, 'If it is your own, paste its test.extend() too.');
    }
  }

  /** Newest first. Gives the errors. */
  async tearDown(): Promise<unknown[]> {
    const errors = [];
    for (const tearDown of this.#tearDowns.splice(0).reverse()) {
      try {
        await tearDown();
      } catch (error) {
        errors.push(error);
      }
    }
    return errors;
  }
}
