// Markdown tests need no Node by themselves, and follow a project's Playwright config in `run`, the Test tab and Verify.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { readdir, readFile, symlink } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { test, type TestContext } from 'node:test';
import { Console, makeFolder, startServer } from '../server/harness';
import { eventually } from '../support/deadline';
import { launchOptions } from '../support/playwright';
import { runToEnd } from '../support/process';
import { GC_ARGUMENT, startApp } from './app';
import { footlightRun, type Run, statusesOf, withBrowser } from './harness';
import { BROWSER, configOf, IMPORTS, makeProject, makeWebServer, markdownOf } from './project';

const passedLines = ({ output }: Run, name: string) => output.match(new RegExp(`✓.*${name}.*`, 'g')) ?? [];

/** Has all that PATH has but Node, since a browser may be started by a shell script. */
async function pathWithoutNode(t: TestContext): Promise<string> {
  const folders = [];
  for (const folder of (process.env.PATH ?? '').split(delimiter)) {
    if (!existsSync(join(folder, 'node'))) {
      folders.push(folder);
      continue;
    }
    const copy = await makeFolder(t);
    const names = (await readdir(folder)).filter(name => !/^(node|nodejs|npm|npx)$/.test(name));
    await Promise.all(names.map(name => symlink(join(folder, name), join(copy, name))));
    folders.push(copy);
  }
  return folders.join(delimiter);
}

test('with no config they need no Node, read .env, and pass page.pause()', async t => {
  const [app, PATH] = [await startApp(t), await pathWithoutNode(t)];
  assert.equal((await runToEnd('/bin/sh', ['-c', 'command -v node'], { env: { PATH } })).stdout, '');
  const folder = await makeFolder(t, {
    '.env': 'BUTTON=Publish',
    'tests/a.md': markdownOf(
      { name: 'Alone', baseUrl: app.origin },
      "await page.goto('/');",
      'await page.pause();',
      "await page.getByRole('button', { name: process.env.BUTTON }).click();",
    ),
  });
  const run = await footlightRun(folder, [], { PATH });
  assert.deepEqual([run.status, app.deeds()], [0, ['publish']], run.output);
  assert.ok(passedLines(run, 'Alone')[0]?.includes(app.origin), run.output);
});

/** A project that logs in, seeds and serves before its tests. Its one Markdown test was saved with another base URL. */
async function makeTeamProject(t: TestContext, browsers: { name: string; use: object }[]) {
  const apps = { config: await startApp(t), file: await startApp(t) };
  const { url, webServer, files } = await makeWebServer();
  const tell = (what: string) => `await fetch('${apps.config.origin}/did?${what}');`;
  const folder = await makeProject(t, {
    ...files,
    'playwright.config.ts': configOf({
      testDir: 'tests',
      globalSetup: './seed.ts',
      webServer: { ...webServer, env: { STAGE: 'testing' } },
      use: {
        baseURL: apps.config.origin,
        viewport: { width: 600, height: 400 },
        testIdAttribute: 'data-qa',
        launchOptions: { executablePath: BROWSER, args: [...launchOptions(BROWSER).args, GC_ARGUMENT] },
      },
      projects: [
        { name: 'setup', testMatch: 'login.setup.ts', teardown: 'teardown' },
        { name: 'teardown', testMatch: 'tidy.teardown.ts' },
        ...browsers.map(({ name, use }) => ({
          name,
          dependencies: ['setup'],
          use: { storageState: 'auth.json', ...use },
        })),
      ],
    }),
    'seed.ts': `export default async () => { ${tell('seed')} }`,
    'tests/login.setup.ts': `${IMPORTS} test('logs in', async ({ request }) => {
      await request.get('/login');
      await request.storageState({ path: 'auth.json' });
      ${tell('login')}
    })`,
    'tests/tidy.teardown.ts': `${IMPORTS} test('tidies', async () => { ${tell('tidy')} })`,
    'tests/saves.md': markdownOf(
      { name: 'Saves', baseUrl: apps.file.origin },
      `expect(await (await page.request.get('${url}/STAGE')).text()).toBe('testing');`,
      "await page.goto('/facts'); await page.goto('/');",
      'await page.pause();',
      "await page.getByTestId('keep').click();",
    ),
  });
  return { apps, folder, webServerUrl: url };
}

test('under a config they run once in each Chromium project, between its set-up and teardown', async t => {
  const { apps, folder } = await makeTeamProject(t, [
    { name: 'german', use: { locale: 'de-DE' } },
    { name: 'french', use: { locale: 'fr-FR', browserName: 'chromium' } },
    { name: 'fox', use: { defaultBrowserType: 'firefox' } },
  ]);
  const run = await footlightRun(folder);
  assert.deepEqual([run.status, apps.config.deeds()], [0, ['seed', 'login', 'save', 'save', 'tidy']], run.output);
  const visits = apps.config.facts('locale', 'width', 'cookie', 'hasGc');
  assert.deepEqual(
    visits.sort((one, other) => one.locale.localeCompare(other.locale)),
    ['de-DE', 'fr-FR'].map(locale => ({ locale, width: 600, cookie: 'sid=ann', hasGc: true })),
  );
  assert.deepEqual(apps.file.requests, []);
  const namesAddress = passedLines(run, 'Saves').map(line => line.includes(apps.config.origin));
  assert.deepEqual(namesAddress, [true, true], run.output);
});

test('--base-url wins over the config and the file, and --grep and --retries apply', async t => {
  const [other, app] = [await startApp(t), await startApp(t)];
  const clicking = (name: string, ...more: string[]) =>
    markdownOf(
      { name, baseUrl: other.origin },
      "await page.goto('/');",
      // Left by an earlier test or try, it would be there now.
      "expect(await context.cookies()).toEqual([]); await page.goto('/login');",
      `await page.getByRole('button', { name: '${name}' }).click();`,
      ...more,
    );
  const folder = await makeProject(t, {
    'playwright.config.ts': configOf({ expect: { timeout: 77 }, use: { baseURL: other.origin } }),
    'tests/a.md': clicking('Save'),
    'tests/b.md': clicking('Publish', "await expect(page.getByRole('button', { name: 'Sav e' })).toBeVisible();"),
    'tests/c.md': clicking('Archive'),
  });
  const run = await footlightRun(folder, ['--base-url', app.origin, '--grep', 'Save|Publish', '--retries', '1']);
  assert.deepEqual([run.status, statusesOf(run)], [1, { Save: 'passed', Publish: 'failed' }], run.output);
  assert.deepEqual([app.deeds().sort(), other.requests], [['publish', 'publish', 'save'], []]);
  assert.ok(passedLines(run, 'Save')[0]?.includes(app.origin), run.output);
  assert.match(run.output, /\b77ms[^]*Why: .*"Save"/);
});

interface Draft {
  mode: string;
  hasPassed: boolean;
  summary: string;
}

test('the Test tab and Verify use the same config, and only the first pauses', async t => {
  const { apps, folder, webServerUrl } = await makeTeamProject(t, [{ name: 'german', use: { locale: 'de-DE' } }]);
  const { server, client } = await startServer(t, ['about:blank'], { cwd: folder, env: withBrowser() });
  const session = new Console(client);
  const ask = async (method: string, params?: object) => (await session.call(method, params)) as Draft;
  const VISIT = { locale: 'de-DE', width: 600, cookie: 'sid=ann' };
  await ask('openTest', { path: 'tests/saves.md' });

  const paused = await ask('runTest');
  assert.deepEqual([paused.mode, apps.config.deeds()], ['paused', ['seed', 'login']], paused.summary);
  assert.deepEqual(apps.config.facts('locale', 'width', 'cookie'), [VISIT]);
  const ended = await ask('runTest', { kind: 'continue' });
  const saves = () => apps.config.deeds().filter(deed => deed === 'save').length;
  assert.deepEqual([ended.mode, ended.hasPassed, saves()], ['idle', true, 1], ended.summary);

  const verified = await ask('verifyTest');
  assert.deepEqual([verified.mode, saves()], ['idle', 3], verified.summary);
  assert.deepEqual(apps.config.facts('locale', 'width', 'cookie'), [VISIT, VISIT, VISIT]);
  assert.deepEqual(apps.file.requests, []);

  await server.stop();
  await eventually('end of the webServer', async () => !(await fetch(webServerUrl).catch(() => undefined)));
});

test("none is left out for its project, for the config's grep, or for testIgnore when it is named", async t => {
  const named = (name: string) => markdownOf({ name }, 'await page.title();');
  const projects = [
    { name: 'main', testDir: 'tests', testIgnore: '**/ignored.md' },
    { name: 'after', testDir: 'after', dependencies: ['main'] },
  ];
  const config = configOf({ projects, reporter: [['json', { outputFile: 'results.json' }]] });
  const folder = await makeProject(t, {
    'playwright.config.ts': config.replace('{', String.raw`{ grep: /(kept|ignored)\.md/,`),
    'tests/kept.md': named('Kept'),
    'tests/other.md': named('Other'),
    'tests/ignored.md': named('Ignored'),
    'firefox.config.ts': configOf({ projects: [projects[1], { ...projects[0], use: { browserName: 'firefox' } }] }),
  });
  assert.deepEqual(statusesOf(await footlightRun(folder)), { Kept: 'passed' });
  const results = await readFile(join(folder, 'results.json'), 'utf8');
  assert.equal(JSON.parse(results).suites[0].specs[0].file, 'tests/kept.md');
  assert.deepEqual(statusesOf(await footlightRun(folder, ['tests/ignored.md'])), { Ignored: 'passed' });

  const firefox = await footlightRun(folder, ['--config', 'firefox.config.ts']);
  assert.equal(firefox.status, 2, firefox.output);
  assert.match(firefox.output, /tests.ignored\.md: Markdown tests run in Chromium/);
});

test("a proxy's bypass is refused, and not dropped", async t => {
  const folder = await makeProject(t, {
    'playwright.config.ts': configOf({ use: { proxy: { server: 'http://127.0.0.1:9', bypass: 'localhost' } } }),
    'tests/a.md': markdownOf({}, 'await page.title();'),
  });
  const run = await footlightRun(folder);
  assert.equal(run.status, 1, run.output);
  assert.match(run.output, /"bypass" option of a proxy/);
});
