// What `footlight run` puts a spec's failure down to, though it joins the browser only then.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test, type TestContext } from 'node:test';
import { FAILED_SAVE, NEAR_MISS, startCustomers, TOKENS } from './customers';
import { footlightRun, unescape } from './harness';
import { configOf, IMPORTS, makeProject } from './project';

const firstReason = (text: string) => /Why: (.*)/.exec(text)?.[1] ?? `No reason in:\n${text}`;

async function runSpec(t: TestContext, tests: string, flags: string[] = []) {
  const app = await startCustomers(t);
  const folder = await makeProject(t, {
    'playwright.config.ts': configOf({ use: { baseURL: app.origin }, expect: { timeout: 100 } }),
    'a.spec.ts': `${IMPORTS}
      test.beforeEach(({ page }) => page.goto('/'));
      async function ask(page, name) {
        await page.getByRole('button', { name }).click();
        await page.locator('[data-answered]').waitFor();
      }
      ${tests}`,
  });
  const run = await footlightRun(folder, flags);
  assert.equal(run.status, 1, run.output);
  const junitOf = (name: string) => run.cases.find(each => each.name === name)?.text ?? '';
  return { app, folder, run, junitOf };
}

test('a save that gets a 500 is the first reason everywhere, with no locator to try and no token', async t => {
  const { app, folder, run, junitOf } = await runSpec(
    t,
    `test('saves', async ({ page }) => {
      await ask(page, 'Save');
      await expect(page.getByRole('heading', { name: 'Customer saved' })).toBeVisible();
    });`,
    ['--html', 'report'],
  );
  const html = await readFile(join(folder, 'report/index.html'), 'utf8');
  for (const text of [run.output, junitOf('saves'), unescape(html.replace(/<[^>]*>/g, ''))]) {
    assert.match(firstReason(text), FAILED_SAVE);
    assert.doesNotMatch(text, /Try: /);
  }
  for (const text of [run.output, await readFile(join(folder, 'junit.xml'), 'utf8'), html]) {
    for (const token of Object.values(TOKENS)) assert.ok(!text.includes(token), token);
  }
  assert.equal(app.requests.filter(url => url.startsWith('/api/')).length, 1);
});

test('each kind of call is explained by what the page had asked for', async t => {
  const unsaved = "await expect(page.getByRole('status')).toHaveText('Saved');";
  const CASES: Record<string, [code: string, reason: RegExp]> = {
    'a wait for a glob': [
      "await ask(page, 'Orders'); await page.waitForResponse('**/api/orders', { timeout: 100 });",
      NEAR_MISS,
    ],
    'a wait for a regular expression': [
      "await ask(page, 'Orders'); await page.waitForRequest(/api\\/orders$/, { timeout: 100 });",
      NEAR_MISS,
    ],
    'a wait that began too late': [
      "await ask(page, 'Orders'); await page.waitForTimeout(20); await page.waitForResponse('**/api/orders?page=1', { timeout: 100 });",
      /GET \/api\/orders\?page=1 came .* before the wait began/,
    ],
    'a wait for a URL': ["await ask(page, 'Save'); await page.waitForURL('**/1', { timeout: 100 });", FAILED_SAVE],
    'a URL': ["await expect(page).toHaveURL('/orders');", /The page is at \/, which does not match ".*\/orders"/],
    'a title': ["await ask(page, 'Save'); await expect(page).toHaveTitle('Saved');", FAILED_SAVE],
    'a plain value': ["await ask(page, 'Save'); expect(await page.title()).toBe('Saved');", FAILED_SAVE],
    'a redirect': [`await page.goto('/account'); ${unsaved}`, /\/account was redirected to the log-in page \/login/],
    'a challenge': [`await ask(page, 'Report'); ${unsaved}`, /answered 401 .*\(Bearer realm="reports"\)/],
    'an error in a good response': [`await ask(page, 'Archive'); ${unsaved}`, /answered 200, .*No such customer/],
    'a long body, and many requests after it': [
      `await ask(page, 'Import'); await page.locator('[data-drawn]').waitFor(); ${unsaved}`,
      /POST \/api\/import answered 502: .*token/,
    ],
    'an option': ["await page.getByLabel('Country').selectOption('Span', { timeout: 100 });", /Span.*Spain/],
  };
  const tests = Object.entries(CASES).map(([name, [code]]) => `test('${name}', async ({ page }) => {\n${code}\n});`);
  const { run, junitOf } = await runSpec(t, tests.join('\n'));
  for (const [name, [, reason]] of Object.entries(CASES)) {
    await t.test(name, () => assert.match(firstReason(junitOf(name)), reason));
  }
  assert.doesNotMatch(run.output, /(Why|Try): .*:root/);
  assert.ok(!run.output.includes(TOKENS.body));
});

test('a locator is offered only if the whole assertion holds with it', async t => {
  // A locator with a slip, a matcher that holds for the element meant, and one that does not.
  const CASES = [
    ["getByRole('button', { name: 'Archve' })", 'toHaveText(/^archive$/i)', 'toHaveText(/^archive$/)'],
    ["getByRole('button', { name: 'Archve' })", "toContainText('CHIV', { ignoreCase: true })", "toHaveText('chiv')"],
    ["getByRole('button', { name: 'Archve' })", "toHaveText(['Archive'])", 'toHaveCount(2)'],
    ["getByLabel('Newslettr')", 'toBeChecked()', 'toBeChecked({ checked: false })'],
    ["getByLabel('Nicknme')", "toHaveAttribute('readonly')", "toHaveAttribute('class', 'short')"],
  ];
  const calls = CASES.flatMap(([locator, ...matchers]) => matchers.map(it => `expect.soft(page.${locator}).${it}`));
  const { junitOf } = await runSpec(
    t,
    calls.map((call, index) => `test('case ${index}', async ({ page }) => { await ${call}; });`).join('\n'),
  );
  for (const [index, call] of calls.entries()) {
    const text = junitOf(`case ${index}`);
    assert.equal(text.includes('Try: '), index % 2 === 0, `${call}\n${text}`);
  }
});

test('a path with no base URL is put down to that, and not to the blank page', async t => {
  const folder = await makeProject(t, {
    'playwright.config.ts': configOf({}),
    'a.spec.ts': `${IMPORTS} test('opens', ({ page }) => page.goto('/cart'));`,
    'tests/b.md': "1. Open\n   ```js\n   await page.goto('/cart');\n   ```\n",
  });
  const run = await footlightRun(folder, []);
  assert.equal(run.cases.length, 2, run.output);
  for (const { text } of run.cases) assert.match(firstReason(text), /URL is not complete.*base URL/);
});
