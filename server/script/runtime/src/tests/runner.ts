// Takes tests through their hooks and fixtures in Playwright Test's order, and keeps what lasts from one to the next.
import { FixturePool, requestedBy, type Stage } from './fixture-pool';
import { Fixtures, Instances } from './fixtures';
import { marksOf, skips, type Body, type Condition, type Mark, type Suite, type Test } from './suite';
import type { Piece, TestRun } from './test-run';

/** Such a condition is decided once for its suite. */
function isForWorker(body: Body, pool: FixturePool): boolean {
  return requestedBy(body).every(name => pool.find(name)?.scope === 'worker');
}

export class Runner {
  readonly #workerFixtures = new Instances();
  #workerKey = '';
  /** The suites that have begun and not ended, outermost first, each with the marks that it got as it began. */
  readonly #open = new Map<Suite, { marks: Mark[]; pool: FixturePool }>();

  /** `next` is the test that follows. Gives the suite whose `beforeAll` failed, if any. */
  async run(run: TestRun, stage: Stage, next: Test | undefined): Promise<Suite | undefined> {
    const { test, info } = run;
    let pool: FixturePool | undefined;
    let broken: Suite | undefined;
    const isLive = await run.attempt(() => {
      for (const mark of marksOf(test)) info._apply(mark);
      pool = new FixturePool(stage, test);
    });
    if (isLive && pool) {
      await this.#makeRoom(run, pool);
      broken = await this.#openSuites(run, pool);
      const marks = test.path.flatMap(suite => this.#open.get(suite)?.marks ?? []);
      run.enter?.('test');
      const isReady = !broken && (await run.attempt(() => marks.forEach(mark => info._apply(mark))));
      if (isReady && info.status !== 'skipped') await this.#runBody(run, pool);
    }
    await this.#closeSuites(run, next?.path ?? []);
    if (run.isFailure) await this.shutDown(run);
    return run.isFailure ? broken : undefined;
  }

  /** Ends every suite, and tears down the worker's fixtures. */
  async shutDown(run: TestRun): Promise<void> {
    await this.#closeSuites(run, []);
    await this.#workerFixtures.tearDown(run);
  }

  /** Where Playwright would take another worker for a test, this one starts over. */
  async #makeRoom(run: TestRun, { workerKey }: FixturePool): Promise<void> {
    if (workerKey && this.#workerKey && workerKey !== this.#workerKey) await this.shutDown(run);
    else await this.#closeSuites(run, run.test.path);
    this.#workerKey = workerKey || this.#workerKey;
  }

  #newFixtures(run: TestRun, pool: FixturePool): Fixtures {
    return (run.fixtures = new Fixtures(pool, run, this.#workerFixtures));
  }

  async #call(run: TestRun, fixtures: Fixtures, body: Body, piece: Piece): Promise<unknown> {
    const values = await fixtures.gather(body);
    return run.perform(piece, () => body(values, run.info));
  }

  /** Runs something that comes once for a suite, with test fixtures of its own. */
  async #once(run: TestRun, pool: FixturePool, work: (fixtures: Fixtures) => Promise<unknown>): Promise<boolean> {
    const fixtures = this.#newFixtures(run, pool);
    const hasEnded = await run.attempt(() => fixtures.prepare('worker').then(() => work(fixtures)));
    await fixtures.tearDown();
    return hasEnded;
  }

  /** Gives the suite that could not begin, if any. */
  async #openSuites(run: TestRun, pool: FixturePool): Promise<Suite | undefined> {
    for (const suite of run.test.path) {
      const marks = this.#open.get(suite)?.marks ?? [];
      if (!this.#open.has(suite)) {
        this.#open.set(suite, { marks, pool });
        if (!(await this.#begin(run, pool, suite, marks))) return suite;
      }
      if (skips(marks)) break;
    }
    return undefined;
  }

  /** Adds to `marks` what the suite's conditions and hooks decide. Gives false if one fails. */
  async #begin(run: TestRun, pool: FixturePool, suite: Suite, marks: Mark[]): Promise<boolean> {
    const hook = (title: string) => ({ hook: { kind: 'beforeAll' as const, title } });
    const decide = async (fixtures: Fixtures) => {
      for (const { body, mark } of suite.conditions.filter(condition => isForWorker(condition.body, pool))) {
        if (await this.#call(run, fixtures, body, hook(`${mark.type} condition`))) marks.push(mark);
      }
    };
    run.enter?.('beforeAll');
    if (suite.conditions.length > 0 && !(await this.#once(run, pool, decide))) return false;
    let isSound = true;
    for (const { title, body } of suite.hooks.beforeAll) {
      if (skips(marks)) break;
      run.enter?.('beforeAll');
      const hasEnded = await this.#once(run, pool, fixtures => this.#call(run, fixtures, body, hook(title)));
      if (run.info.status === 'skipped') marks.push({ type: 'skip' });
      else isSound &&= hasEnded;
      if (run.info.status === 'timedOut') break;
    }
    return isSound;
  }

  /** One that fails does not stop the others, but a skip or a timeout does. Gives whether all came to their end. */
  async #beforeEach(run: TestRun, pool: FixturePool, fixtures: Fixtures): Promise<boolean> {
    const decide = async ({ body, mark }: Condition) => {
      if (isForWorker(body, pool)) return;
      if (await this.#call(run, fixtures, body, { hook: { kind: 'beforeEach', title: `${mark.type} condition` } })) {
        run.info._apply(mark);
      }
    };
    const works = run.test.path.flatMap(({ conditions, hooks }) => [
      ...conditions.map(condition => () => decide(condition)),
      ...hooks.beforeEach.map(
        ({ title, body }) =>
          () =>
            this.#call(run, fixtures, body, { hook: { kind: 'beforeEach', title } }),
      ),
    ]);
    let haveEnded = true;
    for (const work of works) {
      if (!(await run.attempt(work))) haveEnded = false;
      if (run.info.status === 'skipped' || run.info.status === 'timedOut') return false;
    }
    return haveEnded;
  }

  async #runBody(run: TestRun, pool: FixturePool): Promise<void> {
    const { test } = run;
    const fixtures = this.#newFixtures(run, pool);
    if ((await run.attempt(() => fixtures.prepare('test'))) && (await this.#beforeEach(run, pool, fixtures))) {
      await run.attempt(() => this.#call(run, fixtures, test.body, {}));
    }
    run.enter?.('cleanUp');
    for (const { title, body } of test.path.toReversed().flatMap(suite => suite.hooks.afterEach)) {
      await run.attempt(() => this.#call(run, fixtures, body, { hook: { kind: 'afterEach', title } }));
    }
    await run.beforeTearDown?.();
    await fixtures.tearDown();
  }

  /** Ends the open suites, innermost first, apart from those in `kept`. */
  async #closeSuites(run: TestRun, kept: Suite[]): Promise<void> {
    for (const [suite, { pool }] of [...this.#open].reverse()) {
      if (kept.includes(suite)) continue;
      this.#open.delete(suite);
      for (const { title, body } of suite.hooks.afterAll) {
        run.enter?.('afterAll');
        await this.#once(run, pool, fixtures => this.#call(run, fixtures, body, { hook: { kind: 'afterAll', title } }));
      }
    }
  }
}
