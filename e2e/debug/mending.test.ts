// Retrying, skipping and rerunning at a hold, and what of that is written into the source.
import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import type { SourceEdit } from '../../clients/typescript/src/generated';
import { PUBLISH_POINT, startApp } from '../run/app';
import { playwrightTest } from '../run/harness';
import { BROWSER, IMPORTS, makeProject, makeWebServer, NOTE, PLAYWRIGHT_TEST, takeNotes } from '../run/project';
import { refusal } from '../server/harness';
import { launchOptions } from '../support/playwright';
import { debugConfigOf, firstSuggestion, placeOf, recordClick, startDebug } from './harness';

const BROKEN = "getByRole('button', { name: 'Sav e' })";
const MENDED = "getByRole('button', { name: 'Save' })";

const read = (folder: string, path: string) => readFile(join(folder, path), 'utf8');

test('locators are mended and saved, steps are inserted, and the test then passes on plain Playwright', async t => {
  const app = await startApp(t);
  const files = {
    'playwright.config.ts': debugConfigOf(app.origin),
    'pages/form.ts': `import type { Locator, Page } from '@playwright/test';

      // Née ${BROKEN}, which a comment may go on saying.
      export class Form {
        readonly saveButton: Locator;
        readonly unused: Locator;

        constructor(page: Page) {
          this.unused = page.${BROKEN};
          /* é😀 */ this.saveButton   = page.${BROKEN}; // The one that is held
        }

        async save() {
          await this.saveButton.click();
        }
      }\n`,
    'a.spec.ts': `${IMPORTS}
      import { Form } from './pages/form';
      test('saves', async ({ page }) => {
        await page.goto('/');
        const form = new Form(page);
        await form.save();
        await form.save();
        await expect(page.getByRole('button')).toHaveText('Quote');
        await page.getByText('Archive').click();
      });\n`,
  };
  const cwd = await makeProject(t, files);
  const lastLine = placeOf(files, 'a.spec.ts', 'Archive');
  const debug = await startDebug(t, cwd, PLAYWRIGHT_TEST, ['--break', lastLine]);

  const clickPlace = placeOf(files, 'pages/form.ts', '.click()');
  const halt = await debug.nextHalt({ reason: 'call', place: clickPlace, code: `await page.${BROKEN}.click();` });
  assert.ok(firstSuggestion(halt).endsWith(MENDED), firstSuggestion(halt));
  const preview = await debug.client.call<SourceEdit>('previewFix', { locator: MENDED });
  assert.deepEqual([preview.place, preview.problem], [placeOf(files, 'pages/form.ts', 'is held'), null]);
  assert.ok(preview.before.includes(BROKEN) && preview.after.includes(MENDED), JSON.stringify(preview));

  // A fix that does not work is not saved. This one matches several elements.
  await debug.resume({ action: 'retry', locator: "getByRole('button')", save: true });
  await debug.nextHalt({ reason: 'call', place: clickPlace });
  assert.deepEqual([await read(cwd, 'pages/form.ts'), app.deeds()], [files['pages/form.ts'], []]);

  await debug.resume({ action: 'retry', locator: MENDED, save: true });
  await debug.nextHalt({ reason: 'call', place: placeOf(files, 'a.spec.ts', 'toHaveText') });
  assert.deepEqual(app.deeds(), ['save', 'save']);
  await debug.resume({ action: 'retry', locator: "getByRole('button', { name: 'Quote' })", save: true });

  await debug.nextHalt({ reason: 'breakpoint', place: lastLine });
  await recordClick(debug, PUBLISH_POINT);
  const STEP = "await page.getByRole('button', { name: 'Publish' }).click();";
  const steps = await debug.client.call<SourceEdit>('insertSteps', { preview: true });
  assert.deepEqual([steps.place, steps.problem, steps.after.includes(STEP)], [lastLine, null, true]);
  assert.doesNotMatch(await read(cwd, 'a.spec.ts'), /Publish/);
  await debug.client.call('insertSteps');
  await debug.resume();

  const { status, output } = await debug.end();
  assert.deepEqual([status, app.deeds()], [0, ['publish', 'archive']], output);
  assert.equal(await read(cwd, 'pages/form.ts'), files['pages/form.ts'].replace(`${BROKEN}; //`, `${MENDED}; //`));
  assert.equal(
    await read(cwd, 'a.spec.ts'),
    files['a.spec.ts']
      .replace("getByRole('button')", "getByRole('button', { name: 'Quote' })")
      .replace(/^( +).*Archive/m, `$1${STEP}\n$&`),
  );

  const plain = await playwrightTest(cwd);
  assert.deepEqual([plain.status, app.deeds()], [0, ['save', 'save', 'publish', 'archive']], plain.output);
});

test('a fix that is not saved lets the test go on, but the run is not a pass', async t => {
  const app = await startApp(t);
  const files = {
    'package.json': JSON.stringify({ type: 'commonjs', scripts: { e2e: 'playwright test' } }),
    'playwright.config.ts': debugConfigOf(app.origin),
    'a.spec.js': `const { test } = require('@playwright/test');
      test('builds its locator', async ({ page }) => {
        await page.goto('/');
        const name = ['Pub', 'lsh'].join('');
        const button = page.getByRole('button', { name });
        await button.click();
      });
      test('waits', async ({ page }) => {
        await page.goto('/');
        test.setTimeout(5000);
        await page.${BROKEN}.click({ timeout: 0 });
        await page.getByText('Archive').click();
      });`,
  };
  const cwd = await makeProject(t, files);
  const debug = await startDebug(t, cwd, ['npm', 'run', 'e2e']);
  const [locator, madeAt] = ["getByRole('button', { name: 'Publish' })", placeOf(files, 'a.spec.js', 'const button')];

  const { id } = await debug.nextHalt({ code: "await page.getByRole('button', { name: 'Publsh' }).click();" });
  const preview = await debug.client.call<SourceEdit>('previewFix', { locator });
  assert.deepEqual([preview.place, typeof preview.problem], [madeAt, 'string']);
  const { message } = await refusal(debug.resume({ action: 'retry', locator, save: true }), 'INVALID_REQUEST');
  assert.ok(message.includes(madeAt), message);
  await refusal(debug.resume({ action: 'retry', locator: 'getByRole(' }), 'INVALID_REQUEST', 'SYNTAX_ERROR');
  assert.deepEqual([(await debug.currentHalt())?.id, app.deeds()], [id, []]);
  await debug.resume({ action: 'retry', locator });

  await debug.nextHalt({ reason: 'timeout', place: placeOf(files, 'a.spec.js', 'Sav e') });
  await debug.resume({ action: 'retry', locator: MENDED });

  const { status, output } = await debug.end();
  assert.deepEqual([status, app.deeds()], [1, ['publish', 'save', 'archive']], output);
  assert.match(output, /2 passed[^]*^Not a pass/m);
  assert.equal(await read(cwd, 'a.spec.js'), files['a.spec.js']);
});

test('in a plain Node script, a call is retried as it is, another is skipped, and that is not a pass', async t => {
  const app = await startApp(t);
  const files = {
    'script.mjs': `import { chromium } from 'playwright'; import fs from 'node:fs'; ${NOTE}
      const browser = await chromium.launch(${JSON.stringify(launchOptions(BROWSER))});
      const page = await browser.newPage();
      await page.goto('${app.origin}');
      await page.getByText('Saved').click({ timeout: 2000 });
      await page.getByText('Gone').click({ timeout: 50 });
      await page.getByText('Archive').click();
      await browser.close();
      note('options', process.env.NODE_OPTIONS ?? 'unset');`,
  };
  const cwd = await makeProject(t, files);
  const debug = await startDebug(t, cwd, ['node', 'script.mjs']);

  await debug.nextHalt({ reason: 'call', place: placeOf(files, 'script.mjs', 'Saved') });
  await debug.session.run(`await page.${MENDED}.click()`);
  await debug.resume({ action: 'retry' });
  await debug.nextHalt({ reason: 'call', place: placeOf(files, 'script.mjs', 'Gone') });
  await debug.resume({ action: 'skip' });

  const { status, output } = await debug.end();
  assert.deepEqual([status, app.deeds()], [1, ['save', 'archive']], output);
  assert.deepEqual(await takeNotes(cwd), { options: process.env.NODE_OPTIONS ?? 'unset' });
  assert.match(output, /^Not a pass/m);
});

test('rerun starts the command again for the held test alone, as its file now is', async t => {
  const [app, { webServer, files }] = [await startApp(t), await makeWebServer()];
  const spec = `${IMPORTS}
    test.beforeEach(({ page }) => page.goto('/'));
    test('saves (a draft) first', ({ page }) => page.getByText('Archive').click());
    test('saves (a draft)', async ({ page }) => {
      await page.getByText('Publish').click();
      await page.${BROKEN}.click({ timeout: 50 });
    });`;
  const cwd = await makeProject(t, {
    ...files,
    'playwright.config.ts': debugConfigOf(app.origin, { webServer }),
    'a.spec.ts': spec,
  });
  const debug = await startDebug(t, cwd, PLAYWRIGHT_TEST);

  await debug.nextHalt({ reason: 'call' });
  assert.deepEqual(app.deeds(), ['archive', 'publish']);
  await writeFile(join(cwd, 'a.spec.ts'), spec.replace(`${BROKEN}.click({ timeout: 50 })`, `${MENDED}.click()`));
  await debug.resume({ action: 'rerun' });

  const { status, output } = await debug.end();
  assert.deepEqual([status, app.deeds()], [0, ['publish', 'save']], output);
});
