// `footlight debug`: a held test is read, stepped through and mended in the console.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { CONFTEST, debugConfigOf, startDebug, type Debugged } from '../debug/harness';
import { startApp } from '../run/app';
import { playwrightTest } from '../run/harness';
import { makeProject, PLAYWRIGHT_TEST } from '../run/project';
import { makeFolder } from '../server/harness';
import { runToEnd } from '../support/process';
import { ensurePython } from '../support/pytest';
import { audit } from './audit';
import { ConsoleUi } from './console-ui';
import { expect, test } from './fixtures';
import { Shop } from './shop';

const PAGE_OBJECT = `import type { Locator, Page } from '@playwright/test';

export class Form {
  readonly saveButton: Locator;

  constructor(readonly page: Page) {
    this.saveButton = page.getByRole('button', { name: 'Sav e' }); // Stays
  }

  async save() {
    await this.saveButton.click();
  }
}
`;

const SPEC = `import { test, expect } from '@playwright/test';
import { Form } from './form';

test('saves a draft', async ({ page }) => {
  await page.goto('/');
  await test.step('Fill in the form', async () => {
    await page.getByLabel('Password').fill('tr0ub4dor-horse');
    await new Form(page).save();
  });
  await expect(page.getByRole('status')).toHaveText('Saved');
  await page.getByText('Archive').click();
});
`;

async function openConsole(page: Page, { client }: Debugged) {
  const ui = new ConsoleUi(page, new Shop(client));
  await ui.open();
  const bar = page.getByRole('status', { name: 'Paused test' });
  const diff = page.getByRole('figure', { name: 'Change to the source' });
  const source = page.getByRole('tabpanel', { name: 'Source' });
  return { ui, bar, diff, source, currentLine: source.locator('.source li[aria-current=true]') };
}

test('a locator in a page object is mended and saved, and the test then passes on plain Playwright', async ({
  page,
  owner,
}) => {
  const app = await startApp(owner);
  const files = { 'playwright.config.ts': debugConfigOf(app.origin), 'form.ts': PAGE_OBJECT, 'a.spec.ts': SPEC };
  const cwd = await makeProject(owner, files);
  const run = await startDebug(owner, cwd, PLAYWRIGHT_TEST);
  const { ui, bar, diff, source, currentLine } = await openConsole(page, run);

  await expect(bar).toContainText('saves a draft failed at form.ts:11');
  await ui.expectCode(`await page.getByRole('button', { name: 'Sav e' }).click();`);
  await expect(currentLine).toContainText('await this.saveButton.click();');
  await source.getByRole('list', { name: 'Stack' }).getByRole('button', { name: 'a.spec.ts:8' }).click();
  await expect(currentLine).toContainText('await new Form(page).save();');
  await expect(source).toContainText(`fill('••••••')`);
  await source.getByRole('button', { name: 'Breakpoint at line 10' }).click();
  await expect(source.getByRole('list', { name: 'Breakpoints' })).toContainText('a.spec.ts:10');

  await ui.tab('Call log').click();
  await expect(
    ui.entries
      .first()
      .getByRole('listitem')
      .filter({ hasText: /^Fill in the form$|\.ts:\d+/ }),
  ).toContainText([
    /page\.goto\('\/'\).*a\.spec\.ts:5/,
    'Fill in the form',
    /fill\(process\.env\.PASSWORD\).*a\.spec\.ts:7/,
    /'Sav e' }\)\.click\(\).*form\.ts:11/,
  ]);
  await audit(page, 'debug call log');
  await ui.tab('Source').click();

  await ui.error.getByRole('group', { name: 'Suggested fixes' }).getByRole('button').first().click();
  await expect(diff).toContainText('form.ts:7');
  await expect(diff.getByRole('insertion')).toHaveText(
    `this.saveButton = page.getByRole('button', { name: 'Save' }); // Stays`,
  );
  await audit(page, 'debug mending');
  await ui.button('Save and retry').dblclick();

  await expect(bar).toContainText('paused at a.spec.ts:10');
  await ui.button('Step to the next call').click();
  await expect(bar).toContainText('paused at a.spec.ts:11');
  await ui.button('Record').click();
  await expect(ui.button('Record')).toHaveAttribute('aria-pressed', 'true');
  await ui.clickOn(`page.getByText('Publish')`);
  await expect(diff.getByRole('insertion')).toHaveText(`await page.getByRole('button', { name: 'Publish' }).click();`);
  await audit(page, 'debug recording');
  await ui.button('Insert recorded steps').click();
  await expect(bar).toContainText('paused at a.spec.ts:12');
  await expect(currentLine).toContainText('Archive');
  await ui.button('Continue').click();

  await expect(page.getByRole('status', { name: 'Ended run' })).toContainText('exit code 0');
  await audit(page, 'debug ended');
  const deeds = ['typed 15', 'save', 'publish', 'archive'];
  expect([await run.process.exited, app.deeds()]).toEqual([0, deeds]);
  expect(await readFile(join(cwd, 'form.ts'), 'utf8')).toBe(PAGE_OBJECT.replace('Sav e', 'Save'));
  expect([(await playwrightTest(cwd)).status, app.deeds()]).toEqual([0, deeds]);
});

test('a locator that is picked is saved in Python, and the test then passes on plain pytest', async ({
  page,
  owner,
}) => {
  const app = await startApp(owner);
  const form = `class Form:\n    def __init__(self, page):\n        self.save_button = page.locator("#gone")\n`;
  const cwd = await makeFolder(owner, {
    'conftest.py': CONFTEST,
    'form.py': form,
    'test_form.py': 'from form import Form\n\n\ndef test_saves(page):\n    Form(page).save_button.click()\n',
  });
  const [python, args] = [await ensurePython(), ['-m', 'pytest', '--base-url', app.origin]];
  const run = await startDebug(owner, cwd, [python, ...args]);
  const { ui, bar, diff } = await openConsole(page, run);

  await expect(bar).toContainText('failed at test_form.py:5');
  await ui.button('Pick').click();
  await ui.clickOn(`page.getByText('Save', { exact: true })`);
  await page.getByRole('list', { name: 'Locators' }).getByRole('button', { name: 'Use' }).first().click();
  await expect(diff.getByRole('insertion')).toHaveText('self.save_button = page.get_by_role("button", name="Save")');
  await ui.button('Save and retry').click();

  expect([await run.process.exited, app.deeds()]).toEqual([0, ['save']]);
  expect([(await runToEnd(python, args, { cwd })).status, app.deeds()]).toEqual([0, ['save']]);
});

test('a locator built from a variable is offered to copy, and Rerun and Stop end the hold', async ({ page, owner }) => {
  const app = await startApp(owner);
  const cwd = await makeProject(owner, {
    'playwright.config.ts': debugConfigOf(app.origin),
    'a.spec.ts': `import { test } from '@playwright/test';
test('saves', async ({ page }) => {
  await page.goto('/');
  await page.getByText('Publish').click();
  for (const name of ['Sav e']) await page.getByRole('button', { name }).click({ timeout: 100 });
});`,
  });
  const run = await startDebug(owner, cwd, PLAYWRIGHT_TEST);
  const { ui, bar } = await openConsole(page, run);
  const mending = page.getByRole('group', { name: 'Fix the call' });

  const first = await run.nextHalt();
  await expect(bar).toContainText('failed at a.spec.ts:5');
  await ui.paste(`getByText('Save')`);
  await expect(mending).toContainText(/cannot be saved at a\.spec\.ts:5: .*variables/);
  await expect(ui.button('Save and retry')).toBeHidden();
  await mending.getByRole('button', { name: 'Copy code' }).click();
  await ui.expectCopied(`page.getByText('Save')`);
  await audit(page, 'debug cannot save');

  await ui.button('Rerun test').click();
  await run.nextHalt({ place: first.place });
  await ui.expectCode(first.code);
  await expect(ui.picture).toBeVisible();
  await ui.button('Stop run').click();
  await expect(page.getByRole('status', { name: 'Ended run' })).toContainText('the run was stopped');
  expect(await run.process.exited).not.toBe(0);
  expect(app.deeds()).toEqual(['publish', 'publish']);
});
