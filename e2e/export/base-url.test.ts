// An export's saved base URL is a fallback: whatever the project gives Playwright Test or pytest wins over it.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { makeFolder, startServer, startSite } from '../server/harness';
import { runPytest } from '../support/pytest';
import { runSpecs, typeCheck } from './playwright';
import { problemLines, rewrite } from './rewriter';

const site = await startSite(
  { after },
  { '/one/home': '<title>one</title>', '/two/home': '<title>two</title>', '/given/home': '<title>given</title>' },
);
const GIVEN = `${site.origin}/given/`;
/** Two tests, so that a run shows if one file's base URL reaches the other. */
const SAVED = ['one', 'two'];

/** A test that is saved with one base URL, and passes only if its page and its requests go to `expected`. */
function exported(to: 'ts' | 'python', saved: string, expected = saved): string {
  const code = `await page.goto('home');
    expect(await page.title()).toBe('${expected}');
    expect(await (await request.get('home')).text()).toContain('${expected}');`;
  const steps = [{ description: 'Go home', code }];
  const source = { name: saved, baseUrl: `${site.origin}/${saved}/`, secrets: [], use: { locale: 'de-DE' }, steps };
  const reply = rewrite({ op: 'export', test: source, to });
  assert.ok('result' in reply, 'problems' in reply ? problemLines(reply.problems) : '');
  return reply.result as string;
}

const SPEC_CASES = [
  { name: 'the saved base URL is used if the config has none' },
  { name: "the config's base URL wins", expected: 'given', use: { baseURL: GIVEN } },
  { name: 'PLAYWRIGHT_TEST_BASE_URL wins', expected: 'given', env: { PLAYWRIGHT_TEST_BASE_URL: GIVEN } },
];

for (const { name, expected, env, use } of SPEC_CASES) {
  test(`Playwright Test: ${name}`, async context => {
    const files = Object.fromEntries(SAVED.map(saved => [`${saved}.spec.ts`, exported('ts', saved, expected)]));
    const results = await runSpecs(await makeFolder(context, files), env ?? {}, use);
    for (const file of Object.keys(files)) assert.equal(results[file]?.failure, null);
  });
}

const PYTEST_CASES = [
  { name: 'the saved base URL is used if it is given none' },
  { name: '--base-url wins', expected: 'given', args: ['--base-url', GIVEN] },
  { name: 'PYTEST_BASE_URL wins', expected: 'given', env: { PYTEST_BASE_URL: GIVEN } },
  { name: 'base_url in pytest.ini wins', expected: 'given', ini: `base_url = ${GIVEN}` },
];

for (const { name, expected, args, env, ini = '' } of PYTEST_CASES) {
  test(`pytest: ${name}`, async () => {
    const files = Object.fromEntries(SAVED.map(saved => [`test_${saved}.py`, exported('python', saved, expected)]));
    const failures = await runPytest({ ...files, 'pytest.ini': `[pytest]\n${ini}\n` }, { args, env });
    assert.deepEqual(failures, { 'test_one.py': null, 'test_two.py': null });
  });
}

test('the TypeScript passes strict type-checking', async context => {
  const folder = await makeFolder(context, { 'one.spec.ts': exported('ts', 'one') });
  assert.equal(await typeCheck(folder, ['one.spec.ts']), '');
});

test('pasted into the console, each export uses its own base URL', async context => {
  const { client } = await startServer(context);
  for (const saved of SAVED) await client.call('execute', { code: exported('ts', saved) });
});
