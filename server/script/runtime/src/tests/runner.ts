// Takes tests through their hooks and fixtures in Playwright Test's order, and keeps what lasts from one to the next.
import { FixturePool, requestedBy } from './fixture-pool';
import { Fixtures, Instances } from './fixtures';
import { marksOf, skips, type Body, type Condition, type Mark, type Suite, type Test } from './suite';
import type { TestRun } from './test-run';

/** Such a condition is decided once for its suite. */
function isForWorker(body: Body, pool: FixturePool): boolean {
  return requestedBy(body).every(name => pool.find(name)?.scope === 'worker');
}

export class Runner {
  readonly #workerFixtures = new Instances();
  #workerKey = '';
  /** The suites that have begun and not ended, outermost first, each with the marks that it got as it began. */
  readonly #open = new Map<Suite, { marks: Mark[]; pool: FixturePool }>();

  /** `next` is the test that follows. */
  async run(run: TestRun, next: Test | undefined): Promise<void> {
    const { test, info } = run;
    let pool: FixturePool | undefined;
    await run.attempt(() => {
      for (const mark of marksOf(test)) info._apply(mark);
      pool = new FixturePool(test);
    });
    if (pool) {
      await this.#changeWorker(run, pool);
      const hasBegun = await this.#openSuites(run, pool);
      const marks = test.path.flatMap(suite => this.#open.get(suite)?.marks ?? []);
      const isReady = hasBegun && (await run.attempt(() => marks.forEach(mark => info._apply(mark))));
      if (isReady && info.status !== 'skipped') await this.#runBody(run, pool);
    }
    await this.#closeSuites(run, next?.path ?? []);
    if (run.isFailure || !next) await this.#shutDown(run);
  }

  /** Ends every suite, and tears down the worker's fixtures. */
  async #shutDown(run: TestRun): Promise<void> {
    await this.#closeSuites(run, []);
    await this.#workerFixtures.tearDown(run);
  }

  /** Starts over for a test that redefines a worker fixture, or those built on it would keep its old value. */
  async #changeWorker(run: TestRun, { workerKey }: FixturePool): Promise<void> {
    if (workerKey && this.#workerKey && workerKey !== this.#workerKey) await this.#shutDown(run);
    this.#workerKey = workerKey || this.#workerKey;
  }

  /** Runs something that comes once for a suite, with test fixtures of its own. */
  async #once(run: TestRun, pool: FixturePool, work: (fixtures: Fixtures) => Promise<unknown>): Promise<boolean> {
    const fixtures = new Fixtures(pool, run, this.#workerFixtures);
    const hasEnded = await run.attempt(() => fixtures.prepare('worker').then(() => work(fixtures)));
    await fixtures.tearDown();
    return hasEnded;
  }

  /** Gives false if one cannot begin. */
  async #openSuites(run: TestRun, pool: FixturePool): Promise<boolean> {
    for (const suite of run.test.path) {
      const marks = this.#open.get(suite)?.marks ?? [];
      if (!this.#open.has(suite)) {
        this.#open.set(suite, { marks, pool });
        if (!(await this.#begin(run, pool, suite, marks))) return false;
      }
      if (skips(marks)) break;
    }
    return true;
  }

  /** Adds to `marks` what the suite's conditions and hooks decide. Gives false if one fails. */
  async #begin(run: TestRun, pool: FixturePool, suite: Suite, marks: Mark[]): Promise<boolean> {
    const decide = async (fixtures: Fixtures) => {
      for (const { body, mark } of suite.conditions.filter(condition => isForWorker(condition.body, pool))) {
        if (await fixtures.call(body)) marks.push(mark);
      }
    };
    if (suite.conditions.length > 0 && !(await this.#once(run, pool, decide))) return false;
    let isSound = true;
    for (const hook of suite.hooks.beforeAll) {
      if (skips(marks)) break;
      const hasEnded = await this.#once(run, pool, fixtures => fixtures.call(hook));
      if (run.info.status === 'skipped') marks.push({ type: 'skip' });
      else isSound &&= hasEnded;
    }
    return isSound;
  }

  /** One that fails does not stop the others, but a skip does. Gives whether all came to their end. */
  async #beforeEach(run: TestRun, pool: FixturePool, fixtures: Fixtures): Promise<boolean> {
    const decide = async ({ body, mark }: Condition) => {
      if (!isForWorker(body, pool) && (await fixtures.call(body))) run.info._apply(mark);
    };
    const works = run.test.path.flatMap(({ conditions, hooks }) => [
      ...conditions.map(condition => () => decide(condition)),
      ...hooks.beforeEach.map(hook => () => fixtures.call(hook)),
    ]);
    let haveEnded = true;
    for (const work of works) {
      if (!(await run.attempt(work))) haveEnded = false;
      if (run.info.status === 'skipped') return false;
    }
    return haveEnded;
  }

  async #runBody(run: TestRun, pool: FixturePool): Promise<void> {
    const { test } = run;
    const fixtures = new Fixtures(pool, run, this.#workerFixtures);
    if ((await run.attempt(() => fixtures.prepare('test'))) && (await this.#beforeEach(run, pool, fixtures))) {
      await run.attempt(() => fixtures.call(test.body));
    }
    for (const hook of test.path.toReversed().flatMap(suite => suite.hooks.afterEach)) {
      await run.attempt(() => fixtures.call(hook));
    }
    await fixtures.tearDown();
  }

  /** Ends the open suites, innermost first, apart from those in `kept`. */
  async #closeSuites(run: TestRun, kept: Suite[]): Promise<void> {
    for (const [suite, { pool }] of [...this.#open].reverse()) {
      if (kept.includes(suite)) continue;
      this.#open.delete(suite);
      for (const hook of suite.hooks.afterAll) await this.#once(run, pool, fixtures => fixtures.call(hook));
    }
  }
}
