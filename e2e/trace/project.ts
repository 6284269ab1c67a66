// An app, and a project whose tests fail on it in known ways, for real Playwright Test to trace.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { playwrightTest } from '../run/harness';
import { configOf, makeProject } from '../run/project';
import { type Owner, startSite } from '../server/harness';

export const PASSWORD = 'tangerine-Kite-77';

const JSON_TYPE = { 'content-type': 'application/json' };

const EDITOR = `<title>Editor</title>
  <h1>Customer</h1>
  <label>Name <input></label> <label>Password <input type=password></label>
  <p id=banner>Welcome back <button onclick="banner.remove()">Dismiss</button></p>
  <button onclick="save()">Save</button> <button onclick="load()">Load</button>
  <output></output>
  <script>
    const output = document.querySelector('output');
    async function save() {
      const response = await fetch('/api/save', { method: 'POST', body: JSON.stringify({ name: 'Ada' }) });
      await response.text();
      output.textContent = response.ok ? 'Saved' : 'Ready';
      if (!response.ok) console.error('Could not save');
    }
    function load() {
      for (const part of ['stock', 'prices']) fetch('/api/' + part).then(reply => reply.text()).then(() => output.append(part + ' '));
    }
    if (localStorage.offer) document.body.insertAdjacentHTML('beforeend', '<aside>Spring sale</aside>');
  </script>`;

/** Each call that waits in vain has waited for the page first, so that it can be brief. */
export const SPEC = `import { test, expect } from '@playwright/test';

const briefly = { timeout: 500 };
test.beforeEach(({ page }) => page.goto('/'));

test('a passing test', async ({ page }) => {
  await expect(page.getByRole('heading')).toHaveText('Customer');
});

test('a server error', async ({ page }) => {
  await test.step('Fill in the form', async () => {
    await page.getByLabel('Name').fill('Ada');
    await page.getByLabel('Password').fill(process.env.TYPED);
  });
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByText('Ready').waitFor();
  await expect(page.getByText('Saved')).toBeVisible(briefly);
});

test('a typo', async ({ page }) => {
  await page.getByRole('button', { name: 'Svae' }).click(briefly);
});

test('a test timeout', async ({ page }, info) => {
  const started = page.getByRole('button', { name: 'Laod' }).click();
  await page.getByRole('heading').waitFor();
  info.setTimeout(1);
  await started;
});

test('a banner that has gone', async ({ page }) => {
  await page.getByLabel('Name').fill('Ada');
  await page.getByRole('button', { name: 'Dismiss' }).click();
  await expect(page.getByText('Welcome back')).toBeVisible(briefly);
});

test.describe('flaky', () => {
  test.describe.configure({ retries: 1 });

  test('by a response', async ({ page }, { retry }) => {
    await page.route('**/api/save', route => route.fulfill({ status: retry ? 200 : 503, body: '' }));
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByText(/Saved|Ready/).waitFor();
    await expect(page.locator('output')).toHaveText('Saved', briefly);
  });

  test('by an order', async ({ page }, { retry }) => {
    const [early, late] = retry ? ['stock', 'prices'] : ['prices', 'stock'];
    const { promise, resolve } = withResolvers();
    await page.route('**/api/' + late, route => promise.then(() => route.continue()));
    await page.getByRole('button', { name: 'Load' }).click();
    await page.getByText(early).waitFor();
    setTimeout(resolve, 200);
    await page.getByText(late).waitFor();
    await expect(page.locator('output')).toHaveText('stock prices', briefly);
  });

  test('by an element', async ({ page }, { retry }) => {
    await page.evaluate(offer => (localStorage.offer = offer), retry ? '' : 'on');
    await page.reload();
    await expect(page.locator('aside')).toHaveCount(0, briefly);
  });
});

function withResolvers() {
  let resolve;
  return { promise: new Promise(done => (resolve = done)), resolve };
}
`;

export const SPEC_PATH = 'tests/editor.spec.js';

export function startApp(owner: Owner) {
  return startSite(owner, {
    '/': EDITOR,
    '/api/save': { status: 500, body: '{"error":"duplicate key"}', doctype: false, headers: JSON_TYPE },
    '/api/stock': 'some',
    '/api/prices': 'low',
  });
}

/** Runs the project, and stops the app. Gives the folder of its results. */
export async function recordResults(owner: Owner): Promise<string> {
  const app = await startApp(owner);
  const config = configOf({ use: { baseURL: app.origin, trace: 'on' } });
  const folder = await makeProject(owner, { 'playwright.config.js': config, [SPEC_PATH]: SPEC });
  const { cases, output } = await playwrightTest(folder, [], { TYPED: PASSWORD });
  assert.equal(cases.length, 8, output);
  await app.close();
  return join(folder, 'test-results');
}
