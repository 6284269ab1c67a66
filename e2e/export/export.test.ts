// Exports tests, and runs the files unchanged under real @playwright/test and pytest-playwright, once each.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { parse } from 'yaml';
import { PYTHON_TABLE } from '../../server/script/rewriter/src/python/api-table';
import { makeFolder, startSite } from '../server/harness';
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

function fromMarkdown(name) {
  const text = site.expand(readCaseFile(`${name}.md`));
  const steps = [...text.matchAll(/^\d+\. (.*)\n {3}```\w+\n([^]*?)\n {3}```/gm)];
  return {
    baseUrl: null,
    secrets: [],
    use: {},
    ...parse(text.split('---\n')[1]),
    steps: steps.map(([, description, code]) => ({ description, code: code.replace(/^ {3}/gm, '') })),
  };
}

const hostile = SEEDS.map(hostileTest);
const env = Object.assign({ SHOP_PASSWORD: 'hunter "2"' }, ...hostile.map(each => each.env));
const ALL = ['ts', 'js', 'python'];
const cases = [
  { id: 'console', source: fromMarkdown('console'), languages: ALL },
  ...['recorded', 'network'].map(id => ({ id, source: fromMarkdown(id), languages: ['ts', 'python'] })),
  { id: 'imports', source: fromMarkdown('imports'), languages: ['ts', 'js'] },
  { id: 'values', source: valuesTest(), languages: ['js', 'python'] },
  ...hostile.map((each, at) => ({ id: `hostile_${SEEDS[at]}`, source: each.test, languages: ALL })),
  // Playwright Test starts a new worker after each failure, which is slow, so only one failure is run there.
  {
    id: 'secret',
    source: { ...valuesTest(), secrets: ['NOT_SET'] },
    languages: ['js', 'python'],
    failure: /Set the environment variable NOT_SET/,
  },
  ...failingTests().map((source, at) => ({
    id: `failure_${at + 1}`,
    source,
    languages: ['python'],
    failure: /^E +(assert|AssertionError)/m,
  })),
];

const fileName = (id, language) => (language === 'python' ? `test_${id}.py` : `${id}.spec.${language}`);
const files = {};
let results;

before(async () => {
  for (const { id, source, languages } of cases) {
    for (const to of languages) {
      const reply = rewrite({ op: 'export', test: source, to });
      assert.ok('result' in reply, `${id} to ${to}:\n${problemLines(reply.problems ?? [])}`);
      files[fileName(id, to)] = reply.result;
    }
  }
  const only = pattern => Object.fromEntries(Object.entries(files).filter(([name]) => pattern.test(name)));
  const folder = await makeFolder({ after }, { ...only(/\.[jt]s$/), ...NOTE, ...PAGE_OBJECT });
  const [specs, python, types] = await Promise.all([
    runSpecs(folder, env),
    runPytest({ ...only(/\.py$/), ...NOTE }, { env }),
    typeCheck(folder, Object.keys(only(/\.ts$/))),
  ]);
  results = { specs, python, types };
});

for (const { id, source, languages, failure } of cases) {
  for (const language of languages) {
    test(`${id}, as ${language}, ${failure ? 'fails' : 'passes'}`, () => {
      const name = fileName(id, language);
      const actual = language === 'python' ? results.python[name] : results.specs[name].failure;
      if (failure) assert.match(actual ?? 'It passed.', failure);
      else assert.ok(actual === null, `${actual}\n${files[name]}`);
      if (language !== 'python') assert.equal(results.specs[name].title, source.name);
    });
  }
}

test('the TypeScript passes strict type-checking', () => assert.equal(results.types, ''));

test('a file asks only for the fixtures that it uses', () => {
  assert.match(files['console.spec.ts'], /async \(\{ page \}\) =>/);
  assert.match(files['imports.spec.js'], /async \(\) =>/);
  assert.match(files['test_recorded.py'], /\(page: Page, context: BrowserContext\)/);
});

test("the table of Python's API is that of the installed package", async () => {
  const printed = execFileSync(await ensurePython(), [fileURLToPath(new URL('python_api.py', import.meta.url))], {
    encoding: 'utf8',
  });
  assert.equal(printed.split('PYTHON_TABLE = ')[1], `\`${PYTHON_TABLE}\`;\n`);
});
