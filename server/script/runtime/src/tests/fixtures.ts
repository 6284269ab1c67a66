// Sets up the fixtures that a test or a hook names in its first parameter, and tears them down.
import { notSupported } from '../core/errors';
import { requestedBy, type FixturePool, type Registration, type Scope, type SetUp } from './fixture-pool';
import type { Body } from './suite';
import type { TestRun } from './test-run';

/** The fixtures that have been set up for one test, one hook or one worker. */
export class Instances {
  readonly values = new Map<string, unknown>();
  readonly #tearDowns: (() => unknown)[] = [];

  setUp({ name, key, definition }: Registration, fixtures: Record<string, unknown>, info: unknown): Promise<unknown> {
    return new Promise((resolve, reject) => {
      let isUsed = false;
      const use = async (value: unknown) => {
        if (isUsed) throw new Error(`use() was called twice in fixture "${name}"`);
        isUsed = true;
        this.values.set(key, value);
        await new Promise<void>(release => {
          this.#tearDowns.push(() => {
            release();
            return finished;
          });
          resolve(undefined);
        });
      };
      const finished = (async () => (definition as SetUp)(fixtures, use, info))();
      finished.then(() => reject(new Error(`use() was not called in fixture "${name}"`)), reject);
    });
  }

  /** Newest first. One that fails does not stop the others. */
  async tearDown(run: TestRun): Promise<void> {
    for (const finish of this.#tearDowns.splice(0).reverse()) await run.attempt(finish);
    this.values.clear();
  }
}

export class Fixtures {
  readonly #instances: Record<Scope, Instances>;

  constructor(
    private readonly pool: FixturePool,
    private readonly run: TestRun,
    ofWorker: Instances,
  ) {
    this.#instances = { test: new Instances(), worker: ofWorker };
  }

  /** Sets up the automatic ones up to `scope`, and the built-in options that the user has given as functions. */
  async prepare(scope: Scope): Promise<void> {
    const all = this.pool.all();
    const automatic = (wanted: Scope) => all.filter(each => each.auto && each.scope === wanted);
    const options = all.filter(({ isBuiltIn, isOption }) => isOption && !isBuiltIn);
    for (const registration of [...automatic('worker'), ...options, ...(scope === 'test' ? automatic('test') : [])]) {
      await this.#setUp(registration, []);
    }
  }

  /** Calls a test's, a hook's or a condition's body with the fixtures that it asks for. */
  async call(body: Body): Promise<unknown> {
    return body(await this.#gather(requestedBy(body), []), this.run.info);
  }

  tearDown(): Promise<void> {
    return this.#instances.test.tearDown(this.run);
  }

  #valueOf({ definition, scope, key }: Registration): unknown {
    return typeof definition === 'function' ? this.#instances[scope].values.get(key) : definition;
  }

  /** `dependents` are the fixtures that wait for these, outermost first. */
  async #gather(names: string[], dependents: Registration[]): Promise<Record<string, unknown>> {
    const dependent = dependents.at(-1);
    const fixtures: Record<string, unknown> = {};
    for (const name of names) {
      const registration = name === dependent?.name ? dependent.previous : this.pool.find(name);
      if (name === dependent?.name && !registration) throw new Error(`Fixture "${name}" depends on itself.`);
      if (!registration) throw notSupported(`The "${name}" fixture`, 'If it is your own, paste its test.extend() too.');
      if (dependent?.scope === 'worker' && registration.scope === 'test') {
        throw new Error(`The worker fixture "${dependent.name}" cannot depend on the test fixture "${name}".`);
      }
      await this.#setUp(registration, dependents);
      fixtures[name] = this.#valueOf(registration);
    }
    return fixtures;
  }

  async #setUp(registration: Registration, dependents: Registration[]): Promise<void> {
    const { name, key, definition, needs, scope, isBuiltIn } = registration;
    const instances = this.#instances[scope];
    if (typeof definition !== 'function' || instances.values.has(key)) return;
    if (dependents.includes(registration)) throw new Error(`Fixture "${name}" depends on itself.`);
    const fixtures = await this.#gather(isBuiltIn ? (needs ?? []) : requestedBy(definition), [
      ...dependents,
      registration,
    ]);
    await instances.setUp(registration, fixtures, this.run.info);
  }
}
