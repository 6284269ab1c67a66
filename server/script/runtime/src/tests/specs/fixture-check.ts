// Refuses the mistakes in fixtures for which Playwright Test refuses a whole file, even where no test would meet them.
import { FixturePool, requestedBy, type Registration, type Stage } from '../fixture-pool';
import { marksOf, skips, type Body, type Test } from '../suite';

/** Playwright has these and we do not, which is an error only for a test that needs one. */
const isPlaywrightsOwn = (name: string) => name === 'mount' || name.startsWith('_');

function checkOptions(pool: FixturePool, { path }: Test): void {
  const inDescribes = path.slice(1).flatMap(({ options }) => Object.keys(options));
  const name = inDescribes.find(name => pool.find(name)?.scope === 'worker');
  if (name === undefined) return;
  throw new Error(
    `Cannot use({ ${name} }) in a describe group, because it forces a new worker. ` +
      'Move it to the top of the file or into the config.',
  );
}

function checkGraph(pool: FixturePool): void {
  const sound = new Set<Registration>();
  const visit = (fixture: Registration, dependents: Registration[]) => {
    const { name, scope, definition, isBuiltIn, needs } = fixture;
    if (sound.has(fixture)) return;
    if (dependents.includes(fixture)) {
      const names = [...dependents.slice(dependents.indexOf(fixture)), fixture].map(each => `"${each.name}"`);
      throw new Error(`Fixtures ${names.join(' -> ')} form a dependency cycle.`);
    }
    if (scope !== 'test' && scope !== 'worker') throw new Error(`Fixture "${name}" has unknown { scope: '${scope}' }.`);
    const wanted = isBuiltIn || typeof definition !== 'function' ? (needs ?? []) : requestedBy(definition);
    for (const need of wanted) {
      const needed = need === name ? fixture.previous : pool.find(need);
      if (!needed && isPlaywrightsOwn(need)) continue;
      if (!needed && need === name) throw new Error(`Fixture "${name}" depends on itself.`);
      if (!needed) throw new Error(`Fixture "${name}" has unknown parameter "${need}".`);
      if (scope === 'worker' && needed.scope === 'test') {
        throw new Error(`The worker fixture "${name}" cannot depend on the test fixture "${need}".`);
      }
      visit(needed, [...dependents, fixture]);
    }
    sound.add(fixture);
  };
  for (const fixture of pool.all()) if (!fixture.isBuiltIn) visit(fixture, []);
}

/** A test that runs finds these by itself, and fails alone. */
function checkParameters(pool: FixturePool, { body, path }: Test): void {
  const check = (owner: string, asking: Body) => {
    const unknown = requestedBy(asking).find(name => !pool.find(name) && !isPlaywrightsOwn(name));
    if (unknown !== undefined) throw new Error(`${owner} has unknown parameter "${unknown}".`);
  };
  check('Test', body);
  for (const [kind, hooks] of path.flatMap(suite => Object.entries(suite.hooks))) {
    for (const hook of hooks) check(`${kind} hook`, hook.body);
  }
}

export function checkFixtures(tests: Test[], stage: Stage): void {
  let last: { test: Test; pool: FixturePool } | undefined;
  for (const test of tests) {
    try {
      if (last?.test.tables !== test.tables || last.test.path.at(-1) !== test.path.at(-1)) {
        last = { test, pool: new FixturePool(stage, test) };
        checkOptions(last.pool, test);
        checkGraph(last.pool);
      }
      if (skips(marksOf(test))) checkParameters(last.pool, test);
    } catch (error) {
      throw Object.assign(error as Error, { stack: test.origin.stack });
    }
  }
}
