// The flags of `footlight run`, its web servers, its reports and its exit codes.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { createServer, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { makeFolder, startSite } from '../server/harness';
import { eventually } from '../support/deadline';
import { listProcesses } from '../support/process';
import { listen } from '../support/site';
import { footlightRun, namesOf, statusesOf, type Run } from './harness';

const IMPORTS = `import { test, expect } from '@playwright/test';`;
const site = await startSite(
  { after },
  {
    '/': '<title>Home</title><button data-qa=go>Go</button>',
    '/broken': '<button>Save</button><script>throw new Error("the page broke")</script>',
  },
);

const markdown = (...steps: string[]) =>
  steps.map((code, index) => `${index + 1}. Step ${index + 1}\n   \`\`\`js\n   ${code}\n   \`\`\`\n`).join('');

describe('choosing tests', async () => {
  const folder = await makeFolder(
    { after },
    {
      'a.spec.ts': `${IMPORTS} test('a1', { tag: '@smoke' }, () => {}); test('a2', () => {})`,
      'more/b.spec.js': `const { test } = require('@playwright/test'); test.describe('b', () => test('1', () => {}))`,
      'more/c.spec.ts': `${IMPORTS} test('c1 @smoke', () => {})`,
    },
  );
  const ALL = ['a1', 'a2', 'b › 1', 'c1 @smoke'];

  test('by path', async () => assert.deepEqual(namesOf(await footlightRun(folder, ['more'])), ALL.slice(2)));

  test('by --grep, which sees tags', async () => {
    assert.deepEqual(namesOf(await footlightRun(folder, ['--grep', '@smoke'])), ['a1', 'c1 @smoke']);
  });

  test('by --shard, each exactly once', async () => {
    const [first, second] = [
      await footlightRun(folder, ['--shard', '1/2']),
      await footlightRun(folder, ['--shard', '2/2']),
    ];
    assert.ok(first.cases.length > 0 && second.cases.length > 0);
    assert.deepEqual([...namesOf(first), ...namesOf(second)].sort(), ALL);
  });

  test('finding none is an error, and so is bad usage', async () => {
    for (const args of [['--grep', 'nothing'], ['missing.spec.ts'], ['--shard', '3/2'], ['--project', 'nope']]) {
      const { status, output } = await footlightRun(folder, args);
      assert.equal(status, 2, output);
      assert.match(output, /No tests? |missing\.spec\.ts|3\/2|nope/i);
    }
  });

  test('by only, across files, unless it is forbidden', async t => {
    const focused = await makeFolder(t, {
      'playwright.config.ts': 'export default { forbidOnly: Boolean(process.env.STRICT) }',
      'a.spec.ts': `${IMPORTS} test('a', () => {})`,
      'b.spec.ts': `${IMPORTS} test.describe.only('b', () => { test('1', () => {}); test.only('2', () => {}) })`,
    });
    assert.deepEqual(namesOf(await footlightRun(focused)), ['b › 2']);
    const forbidden = await footlightRun(focused, [], { STRICT: '1' });
    assert.notEqual(forbidden.status, 0);
    assert.match(forbidden.output, /forbidOnly/);
  });

  test('by --project', async t => {
    const projects = await makeFolder(t, {
      'playwright.config.ts': `export default { projects: ['de', 'fr'].map(name => ({ name, use: { locale: name } })) }`,
      'a.spec.ts': `${IMPORTS} test('a', ({ locale }) => console.log('locale is', locale))`,
    });
    const localesIn = ({ output }: Run) => output.match(/(?<=locale is )\w+/g)?.sort();
    assert.deepEqual(localesIn(await footlightRun(projects)), ['de', 'fr']);
    assert.deepEqual(localesIn(await footlightRun(projects, ['--project', 'fr'])), ['fr']);
  });
});

test('--workers runs tests at the same time', async t => {
  // Neither request is answered until both have come.
  const waiting: ServerResponse[] = [];
  const meeting = await listen(
    createServer((_request, response) => waiting.push(response) === 2 && waiting.forEach(each => each.end())),
  );
  t.after(meeting.close);
  const folder = await makeFolder(t, {
    'a.spec.ts': `${IMPORTS}
      test.describe.configure({ mode: 'parallel' });
      for (const name of ['one', 'two']) test(name, async ({ request }, info) => {
        await request.get('http://127.0.0.1:${meeting.port}/');
        console.log('worker', info.parallelIndex);
      });`,
  });
  const { status, output } = await footlightRun(folder, ['--workers', '2']);
  assert.equal(status, 0, output);
  assert.deepEqual(output.match(/worker \d/g)?.sort(), ['worker 0', 'worker 1']);
});

test('--retries runs a failed test again, in a new worker', async t => {
  const folder = await makeFolder(t, {
    'a.spec.ts': `${IMPORTS} let runs = 0;
      test('unsteady', ({}, { retry }) => { expect(++runs).toBe(1); expect(retry).toBe(2) })`,
  });
  assert.equal((await footlightRun(folder, ['--retries', '1'])).status, 1);
  const { status, output } = await footlightRun(folder, ['--retries', '2']);
  assert.equal(status, 0, output);
  assert.match(output, /flaky/);
});

test('--base-url wins over the config, and the reports tell of a failure', async t => {
  const folder = await makeFolder(t, {
    'playwright.config.ts': `export default { use: { baseURL: '${site.origin}/nowhere/' } }`,
    'a.spec.ts': `${IMPORTS}
      test('<b>saves</b> & "leaves"', async ({ page }, info) => {
        await test.step('Open the form', () => page.goto('broken'));
        await info.attach('note', { body: 'attached words' });
        await page.getByRole('button', { name: 'Sav e' }).click({ timeout: 100 });
      })`,
  });
  const run = await footlightRun(folder, ['--base-url', site.origin, '--html', 'report']);
  assert.deepEqual([run.status, statusesOf(run)], [1, { '<b>saves</b> & "leaves"': 'failed' }]);
  assert.match(run.output, /locator\.click: Timeout 100ms exceeded.*a\.spec\.ts:5/s);
  const html = await readFile(join(folder, 'report/index.html'), 'utf8');
  for (const part of ['Open the form', 'the page broke', 'data:image/', 'note', 'Save'])
    assert.ok(html.includes(part), part);
  assert.ok(!html.includes('<b>saves'));
  assert.doesNotMatch(html, /(src|href)="https?:/);
});

test('Markdown tests run beside specs, under the config, each in a fresh context', async t => {
  const clean = markdown(
    "await page.goto('/');",
    'expect(await context.cookies()).toEqual([]);',
    "await context.addCookies([{ name: 'a', value: '1', url: page.url() }]);",
    "expect([page.viewportSize().width, await page.getByTestId('go').innerText()]).toEqual([600, 'Go']);",
  );
  const folder = await makeFolder(t, {
    'playwright.config.ts': `export default {
      expect: { timeout: 77 },
      use: { baseURL: '${site.origin}', testIdAttribute: 'data-qa', viewport: { width: 600, height: 400 } },
    }`,
    'tests/one.md': `---\nname: One\n---\n${clean}`,
    'tests/two.md': `---\nname: Two\n---\n${clean}`,
    'tests/wrong.md': `---\nname: Wrong\n---\n${markdown("await expect(page.locator('a')).toBeVisible();")}`,
    'tests/a.spec.ts': `${IMPORTS} test('Spec', () => {})`,
  });
  const run = await footlightRun(folder, ['tests', '--workers', '1']);
  assert.deepEqual(statusesOf(run), { One: 'passed', Two: 'passed', Wrong: 'failed', Spec: 'passed' }, run.output);
  assert.match(run.output, /timeout 77ms/);
});

describe('webServer', () => {
  const project = (webServer: object) => ({
    'playwright.config.ts': `export default { webServer: ${JSON.stringify(webServer)} }`,
    'server.cjs': `require('http').createServer((_, response) => response.end(process.env.WORDS)).listen(process.argv[2], '127.0.0.1')`,
    'a.spec.ts': `${IMPORTS} test('a', async ({ request }) => console.log('it says', await (await request.get(process.env.AT ?? '/')).text()))`,
  });

  test('is started, gives the base URL, and is stopped', async t => {
    const { port, close } = await listen(createServer());
    await close();
    const command = `node server.cjs ${port}`;
    const { status, output } = await footlightRun(
      await makeFolder(t, project({ command, port, env: { WORDS: 'hello' } })),
    );
    assert.equal(status, 0, output);
    assert.match(output, /it says hello/);
    await eventually('end of the server', () => !listProcesses().some(each => each.command.includes(command)));
  });

  test('that is running already is used only if the config allows it', async t => {
    const webServer = { command: 'exit 1', url: site.origin };
    const reused = await footlightRun(await makeFolder(t, project({ ...webServer, reuseExistingServer: true })), [], {
      AT: site.origin,
    });
    assert.equal(reused.status, 0, reused.output);
    const refused = await footlightRun(await makeFolder(t, project(webServer)));
    assert.equal(refused.status, 2);
    assert.match(refused.output, /reuseExistingServer/);
  });

  test('that ends early is an error with its output', async t => {
    const { status, output } = await footlightRun(
      await makeFolder(t, project({ command: 'node missing.cjs', url: `${site.origin}/never` })),
    );
    assert.equal(status, 2);
    assert.match(output, /Cannot find module/);
  });
});
