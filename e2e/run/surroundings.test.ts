// What a spec finds around it: the settings of its run, and the globals.
import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { makeFolder } from '../server/harness';
import { listen } from '../support/site';
import { footlightRun, linkPlaywright, playwrightTest, statusesOf, type Run } from './harness';

const seen = ({ output }: Run) => output.match(/(?<=^SEEN ).*/gm);

test('testInfo tells the settings of the run, flags included, as in Playwright', async t => {
  const folder = await makeFolder(t, {
    'playwright.config.ts': 'export default { retries: 1, workers: 2, fullyParallel: true }',
    'a.spec.ts': `import { test } from '@playwright/test';
      global.mark = 'SEEN';
      test('a', ({}, { config, project }) => {
        const { workers, shard, fullyParallel, projects } = config;
        const facts = [workers, shard, fullyParallel, projects[0].retries, project.retries, project.repeatEach];
        process.stdout.write(mark + ' ' + JSON.stringify(facts) + '\\n');
      })`,
  });
  await linkPlaywright(folder);
  for (const [args, expected] of [
    [[], [2, null, true, 1, 1, 1]],
    [
      ['--retries', '3', '--workers', '5', '--shard', '1/1'],
      [5, { current: 1, total: 1 }, true, 3, 3, 1],
    ],
  ] satisfies [string[], unknown[]][]) {
    for (const runner of [playwrightTest, footlightRun]) {
      const { output } = await runner(folder, args);
      assert.deepEqual(JSON.parse(/SEEN (.*)/.exec(output)?.[1] ?? 'null'), expected, `${runner.name}: ${output}`);
    }
  }
});

test('what the config puts in the environment is the same in its web server and in every worker', async t => {
  const { port, close } = await listen(createServer());
  await close();
  const folder = await makeFolder(t, {
    'playwright.config.ts': `process.env.RUN_ID ??= String(Math.random());
      export default { retries: 1, webServer: { command: 'node server.cjs', port: process.env.APP_PORT } }`,
    'server.cjs': `require('http').createServer((_, to) => to.end(process.env.RUN_ID)).listen(process.env.APP_PORT, 'localhost')`,
    'a.spec.ts': `import { test, expect } from '@playwright/test';
      test('a', async ({ request }, { retry, workerIndex }) => {
        console.log('SEEN ' + workerIndex, (await (await request.get('/')).text()) === process.env.RUN_ID ? 'same' : 'other');
        expect(retry).toBe(1);
      })`,
  });
  await linkPlaywright(folder);
  for (const runner of [playwrightTest, footlightRun]) {
    const run = await runner(folder, [], { APP_PORT: `${port}` });
    assert.deepEqual(seen(run), ['0 same', '1 same'], `${runner.name}: ${run.output}`);
  }
});

test('projects with no names keep their own options, over a base URL from the environment', async t => {
  const folder = await makeFolder(t, {
    'playwright.config.ts': `export default { workers: 1, projects: [{}, { use: { baseURL: 'http://own.test' } }] }`,
    'a.spec.ts': `import { test } from '@playwright/test'; test('a', ({ baseURL }) => console.log('SEEN', baseURL))`,
  });
  await linkPlaywright(folder);
  for (const runner of [playwrightTest, footlightRun]) {
    const run = await runner(folder, [], { PLAYWRIGHT_TEST_BASE_URL: 'http://given.test' });
    assert.deepEqual(seen(run), ['http://given.test', 'http://own.test'], `${runner.name}: ${run.output}`);
  }
});

test('hooks see errors, and tests see the environment, as in Playwright', async t => {
  const folder = await makeFolder(t, {
    'a.spec.ts': `import { test, expect } from '@playwright/test';
      const show = (...facts) => console.log('SEEN', JSON.stringify(facts));
      const firstLine = text => text?.replace(/\\x1b\\[\\d+m/g, '').split('\\n')[0];
      test.afterEach(({}, info) => {
        const { message, stack, value, cause } = JSON.parse(JSON.stringify(info.error ?? {}));
        show(info.status, firstLine(message), firstLine(stack), value, cause?.message);
      });
      test('throws', () => { throw new TypeError('outer', { cause: new Error('inner') }) });
      test('throws a value', () => { throw 'text' });
      test('asserts', () => expect(1).toBe(2));
      test('runs out', () => { test.setTimeout(500); return new Promise(() => {}) });
      test('assigns', async () => {
        Object.assign(process.env, { NUMBER: 1, NOTHING: undefined });
        show(process.env.NUMBER, process.env.NOTHING, await new Promise(done => process.nextTick(done, 'tick')));
      });`,
  });
  await linkPlaywright(folder);
  const [theirs, ours] = [await playwrightTest(folder), await footlightRun(folder)];
  assert.equal(seen(theirs)?.length, 6, theirs.output);
  assert.deepEqual(seen(ours), seen(theirs));
});

test("a spec that leans on the console's globals is told that Playwright Test has none", async t => {
  const folder = await makeFolder(t, {
    'bare.spec.ts': `
      test('one', () => expect(1).toBe(1));
      test('two', () => expect(2).toBe(2));
      test('finds', async ({ page }) => { await getByText('a').count() });`,
    'sound.spec.ts': `import { test, expect } from '@playwright/test';
      test('sound', async ({ page, browser }) => { await expect(page).toHaveTitle(''); browser.version() });`,
  });
  const bare = await footlightRun(folder, ['bare']);
  assert.deepEqual(statusesOf(bare), { one: 'passed', two: 'passed', finds: 'failed' });
  assert.deepEqual(bare.output.match(/\w+(?= is a global only in Footlight)/g), ['test', 'expect']);
  assert.match(bare.output, /getByText is not defined\. In a spec, write page\.getByText/);

  const sound = await footlightRun(folder, ['sound']);
  assert.equal(sound.status, 0, sound.output);
  assert.doesNotMatch(sound.output, /global only/);
});

test('a new worker runs the test that was meant, although its file declares them in another order', async t => {
  const folder = await makeFolder(t, {
    'a.spec.ts': `import { test, expect } from '@playwright/test';
      const names = process.env.TEST_WORKER_INDEX ? ['good', 'bad'] : ['bad', 'good'];
      for (const name of names) test(name, () => expect(name).toBe('good'));`,
  });
  await linkPlaywright(folder);
  for (const runner of [playwrightTest, footlightRun]) {
    assert.deepEqual(statusesOf(await runner(folder, ['--retries', '1'])), { bad: 'failed', good: 'passed' });
  }
});

test('a title that changes between loads gets a warning', async t => {
  const folder = await makeFolder(t, {
    'a.spec.ts': `import { test, expect } from '@playwright/test';
      test('in ' + (process.env.TEST_WORKER_INDEX ?? 'none'), ({}, { retry }) => expect(retry).toBe(1));`,
  });
  const { status, output } = await footlightRun(folder, ['--retries', '1']);
  assert.equal(status, 0, output);
  assert.match(output, /"in none" is "in 1" in this worker\. Playwright Test fails/);
});
