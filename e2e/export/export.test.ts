// Exports tests, and runs the files unchanged under real @playwright/test and pytest-playwright, once each.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { PYTHON_TABLE } from '../../server/script/rewriter/src/python/api-table';
import { makeFolder, runCommand, startServer, startSite } from '../server/harness';
import { ensurePython, runPytest } from '../support/pytest';
import { readCaseFile } from './cases';
import { failingTests, hostileTest, valuesTest } from './generate';
import { runSpecs, typeCheck } from './playwright';
import { problemLines, rewrite } from './rewriter';

const SEEDS = [1, 2, 3, 4, 5, 6];
const NOTE = { 'note.txt': 'From disk' };
const PAGE_OBJECT = { 'shop.ts': 'export type Price = number;\nexport class Shop {\n  price: Price = 5;\n}\n' };

const site = await startSite(
  { after },
  { '/': readCaseFile('page.html'), '/second': '<title>Second</title>', '/echo': { body: '', echo: true } },
);

const OPTIONS = {
  viewport: { width: 500, height: 400 },
  locale: 'de-DE',
  reducedMotion: 'reduce',
  extraHTTPHeaders: { 'x-shop': 'north' },
  testIdAttribute: 'data-qa',
  actionTimeout: 20_000,
};
const DOCUMENTS = ['console', 'recorded', 'network', 'imports'];
const project = await makeFolder(
  { after },
  Object.fromEntries(DOCUMENTS.map(id => [`${id}.md`, site.expand(readCaseFile(`${id}.md`))])),
);
const { client } = await startServer({ after }, ['--viewport', '500x400', '--locale', 'de-DE'], { cwd: project });

async function exportFile(path, to) {
  const { status, stdout, stderr } = await runCommand(['export', path, '--to', to], { cwd: project });
  assert.equal(status, 0, stderr);
  return stdout;
}

/** For what a Markdown file cannot hold: options, and names and descriptions of several lines. */
function exportDirectly(source, to) {
  const reply = rewrite({ op: 'export', test: source, to });
  assert.ok('result' in reply, problemLines(reply.problems ?? []));
  return reply.result;
}

const fromFile = id => ({ id, exportTo: to => exportFile(`${id}.md`, to) });
const direct = (id, source) => ({ id, name: source.name, exportTo: to => exportDirectly(source, to) });

/** Builds the test in the Test tab and saves it, so that its text goes through Markdown too. */
async function viaMarkdown(id, { name, steps }) {
  await client.call('newTest', { name });
  for (const step of steps) await client.call('editTest', { action: 'add', ...step });
  await client.call('saveTest', { path: `${id}.md` });
  return { ...fromFile(id), name: (await client.call('getTest')).name };
}

async function withOptions(id) {
  await client.call('openTest', { path: `${id}.md` });
  const { name, steps } = await client.call('getTest');
  return direct(id, { name, steps, baseUrl: site.origin, secrets: [], use: OPTIONS });
}

const ALL = ['ts', 'js', 'python'];
const env = { SHOP_PASSWORD: 'hunter "2"' };
const cases = [
  { ...fromFile('console'), languages: ALL },
  { ...fromFile('recorded'), languages: ['ts', 'python'] },
  { ...fromFile('imports'), languages: ['ts', 'js'] },
  { ...(await withOptions('network')), languages: ['ts', 'python'] },
  { ...(await viaMarkdown('values', valuesTest())), languages: ['js', 'python'] },
  // Playwright Test starts a new worker after each failure, which is slow, so only one failure is run there.
  {
    ...direct('secret', { ...valuesTest(), secrets: ['NOT_SET'] }),
    languages: ['js', 'python'],
    failure: /Set the environment variable NOT_SET/,
  },
  ...failingTests().map((source, at) => ({
    ...direct(`failure_${at + 1}`, source),
    languages: ['python'],
    failure: /^E +(assert|AssertionError)/m,
  })),
];
for (const seed of SEEDS) {
  const hostile = hostileTest(seed);
  Object.assign(env, hostile.env);
  cases.push({ ...(await (seed % 2 ? direct : viaMarkdown)(`hostile_${seed}`, hostile.test)), languages: ALL });
}

const fileName = (id, language) => (language === 'python' ? `test_${id}.py` : `${id}.spec.${language}`);
const files = {};
let results;

before(async () => {
  for (const { id, exportTo, languages } of cases)
    for (const to of languages) files[fileName(id, to)] = await exportTo(to);
  const only = pattern => Object.fromEntries(Object.entries(files).filter(([name]) => pattern.test(name)));
  const folder = await makeFolder({ after }, { ...only(/\.[jt]s$/), ...NOTE, ...PAGE_OBJECT });
  const [specs, python, types] = await Promise.all([
    runSpecs(folder, env),
    runPytest({ ...only(/\.py$/), ...NOTE }, { env }),
    typeCheck(folder, Object.keys(only(/\.ts$/))),
  ]);
  results = { specs, python, types };
});

for (const { id, name: title, languages, failure } of cases) {
  for (const language of languages) {
    test(`${id}, as ${language}, ${failure ? 'fails' : 'passes'}`, () => {
      const name = fileName(id, language);
      const actual = language === 'python' ? results.python[name] : results.specs[name].failure;
      if (failure) assert.match(actual ?? 'It passed.', failure);
      else assert.ok(actual === null, `${actual}\n${files[name]}`);
      if (title && language !== 'python') assert.equal(results.specs[name].title, title);
    });
  }
}

test('the TypeScript passes strict type-checking', () => assert.equal(results.types, ''));

test('a file asks only for the fixtures that it uses', () => {
  assert.match(files['console.spec.ts'], /async \(\{ page \}\) =>/);
  assert.match(files['imports.spec.js'], /async \(\) =>/);
  assert.match(files['test_recorded.py'], /\(page: Page, context: BrowserContext\)/);
});

test('a pause is exported, though the console takes it only in a step', async () => {
  assert.match(files['console.spec.ts'], /^ {2}await page\.pause\(\);$/m);
  assert.match(files['test_console.py'], /^ {4}page\.pause\(\)$/m);
  await assert.rejects(client.call('execute', { code: 'page.pause()' }), { code: 'NOT_SUPPORTED' });
});

test("the Test tab's export has the session's options", async () => {
  const exported = JSON.stringify(await client.call('exportTest', { to: 'ts' }));
  assert.match(exported, /viewport: \{ (width: 500, height: 400|height: 400, width: 500) \}/);
  assert.match(exported, /locale: 'de-DE'/);
});

test('the command names the step that Python cannot express, and prints no file', async () => {
  const { status, stdout, stderr } = await runCommand(['export', 'imports.md', '--to', 'python'], { cwd: project });
  assert.deepEqual([status, stdout], [1, '']);
  assert.match(stderr, /Step 1 \(Use a page object.*Python cannot import JavaScript/);
});

test("the table of Python's API is that of the installed package", async () => {
  const printed = execFileSync(await ensurePython(), [fileURLToPath(new URL('python_api.py', import.meta.url))], {
    encoding: 'utf8',
  });
  assert.equal(printed.split('PYTHON_TABLE = ')[1], `\`${PYTHON_TABLE}\`;\n`);
});
