// The page engine's view of a page, as the autopilot gets it. The engine is injected by real Playwright.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { build } from 'esbuild';
import type { Fit, Line, Op, Outline } from '../../server/driver/engine/src/generated';
import { findChromium, QUIET_ARGS } from '../support/chromium';
import { compileEntry } from '../support/repl';
import { FIT_SCENES, goalOf } from './fit-cases';
import { startSites } from './sites';

const entryPoints = [fileURLToPath(new URL('../../server/driver/engine/src/toolkit.ts', import.meta.url))];
const { outputFiles } = await build({ entryPoints, bundle: true, write: false });
const { urlOf } = await startSites({ after });
const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET_ARGS });
after(() => browser.close());
const page = await browser.newPage();

async function open(path: string, setUp = ''): Promise<void> {
  await page.goto(urlOf(path));
  await compileEntry(setUp).run({ page });
  await page.evaluate(outputFiles.map(file => file.text).join(''));
}

async function ask<Value>(op: Op, selector?: string): Promise<Value> {
  const request = { id: 1, steps: selector ? [{ kind: 'selector', selector }] : [], strict: true, op, waitMs: 0 };
  const reply = JSON.parse(await page.evaluate(`__footlight.run(${JSON.stringify(JSON.stringify(request))})`));
  assert.equal(reply.status, 'done', reply.message);
  return reply.value;
}

const printed = (lines: Line[]) =>
  lines.map(({ depth, role, name, states, place }) =>
    '  '
      .repeat(depth)
      .concat([role, name && `"${name}"`, ...states, place !== 'view' && `(${place})`].filter(Boolean).join(' ')),
  );
const outline = async (limit = 200, selector?: string) =>
  printed((await ask<Outline>({ name: 'outline', limit }, selector)).lines);

for (const { page: path, setUp, cases } of FIT_SCENES) {
  test(`words find their elements on ${path}${setUp ? ', once set up' : ''}`, async () => {
    await open(path, setUp);
    const wrong: string[] = [];
    for (const each of cases) {
      const [purpose, words, meant, option] = each;
      const fits = await ask<Fit[]>({ name: 'fit', words, purpose, option, limit: 3 });
      const [best, second] = fits;
      const verdict = !best || best.score < 0.5 ? 'none' : best.score === second?.score ? 'tie' : 'one';
      const isRight =
        verdict === 'one' && meant !== 'tie' && meant !== 'none'
          ? await page
              .locator(meant)
              .evaluate((element, id) => Reflect.get(window, '__footlight').element(id) === element, best?.element)
          : verdict === meant;
      if (!isRight) wrong.push(`${goalOf(each)}: wanted ${meant}, got ${JSON.stringify(fits)}`);
    }
    assert.deepEqual(wrong, []);
  });
}

test('the name in a line never leads to another element', async () => {
  for (const { page: path } of FIT_SCENES.filter(scene => !scene.setUp && scene.page !== '/long')) {
    await open(path);
    const { lines } = await ask<Outline>({ name: 'outline', limit: 200 });
    const pressable = lines.filter(
      ({ role, name, place }) => /^(button|link|tab|clickable)$/.test(role) && name && place !== 'behind',
    );
    for (const { name, element, states } of pressable) {
      const fits = await ask<Fit[]>({ name: 'fit', words: name, purpose: 'click', limit: 20 });
      const best = fits.filter(({ score }) => score === fits[0]?.score || states.includes('disabled'));
      assert.ok(
        best.some(fit => fit.element === element),
        `${name} on ${path}: ${JSON.stringify(fits)}`,
      );
    }
  }
});

test('an outline names unlabelled fields, and keeps a password to itself', async () => {
  await open('/fields');
  await page.locator('#agree').check();
  const lines = await outline();
  assert.deepEqual(lines.slice(0, 5), [
    'form',
    '  textbox "First name"',
    '  textbox "Last name *"',
    '  textbox "Nickname"',
    '  textbox "Motto"',
  ]);
  assert.ok(lines.includes('  checkbox "I agree" checked focused'));
  assert.ok(lines.includes('  combobox "Size" value "Small" options "Small", "Large"'));
  assert.ok(lines.includes('  textbox password filled hint "pass"'));
  assert.doesNotMatch(lines.join(), /hunter2/);
  assert.deepEqual(await ask({ name: 'search', query: 'hunter2', limit: 5 }), { lines: [], count: 0 });
  assert.deepEqual(await outline(200, 'fieldset >> nth=0'), ['group "Billing"', '  textbox "Street"']);
});

test('a row or a card is one line, with its controls under it', async () => {
  await open('/lists');
  assert.deepEqual(await outline(200, 'tr >> nth=1'), [
    'row "Ada"',
    '  textbox "Seats"',
    '  link "Edit"',
    '  button "Delete"',
  ]);
  assert.deepEqual(await outline(200, '.tile >> nth=0'), ['listitem "Desk lamp"', '  button "Add to cart"']);
});

test('an outline follows scrollers, frames and shadow roots', async () => {
  await open('/shell');
  const entry = (number: number) => `  text "Entry ${number}"${number < 5 ? ' (above)' : number > 6 ? ' (below)' : ''}`;
  assert.deepEqual(await outline(), [
    'button "Save"',
    'region scrolls up and down',
    ...[1, 2, 3, 4, 5, 6, 7, 8, 9].map(entry),
    'alert "Could not connect."',
    'iframe "Map"',
    'button "Slotted"',
  ]);
});

test('a limit keeps the dialog, or else what is in view', async () => {
  await open('/overlay');
  assert.deepEqual(await outline(3), [
    'button "Save" (behind)',
    'text "Unsaved work" (dialog)',
    'button "Save" (dialog)',
  ]);

  await open('/long');
  await page.locator('#d2500').scrollIntoViewIfNeeded();
  const { lines, omitted } = await ask<Outline>({ name: 'outline', limit: 200 });
  assert.ok(lines.length >= 200 && lines.length < 205, `${lines.length} lines`);
  assert.ok(printed(lines).includes('  row "Customer 2500 | c2500@example.com"'));
  for (const count of [omitted.above, omitted.below]) assert.ok(count > 9000 && count < 11_000, `${count} left out`);

  const found = await ask<{ lines: Line[]; count: number }>({ name: 'search', query: 'delete C4999@', limit: 5 });
  assert.equal(found.count, 1);
  assert.deepEqual(
    found.lines.map(({ name }) => name),
    ['', 'Customer 4999 | c4999@example.com', 'Customer 4999', 'Edit', 'Delete'],
  );
});

test('a consequence is told in the words of what would be pressed', async () => {
  const of = (selector: string, submits = false) => ask<{ name: string }>({ name: 'consequence', submits }, selector);
  await open('/fields');
  assert.equal((await of('#first')).name, 'First name');
  assert.equal((await of('#first', true)).name, 'Pay now');
  await open('/names');
  assert.deepEqual(await of('#cafe span'), {
    name: 'Café menu',
    role: 'link',
    href: urlOf('/names#d'),
    downloads: false,
  });
  assert.equal((await of('#trash')).name, 'trash');
  await open('/modal');
  assert.match((await of('#yes')).name, /^Yes \(Delete the draft\?/);
});

test('a page is quiet only once it stops changing', async () => {
  await open('/shell');
  assert.equal(await ask({ name: 'quiet', quietMs: 20, limitMs: 30_000 }), true);
  await page.evaluate(`setInterval(() => document.querySelector('x-box').shadowRoot.append('.'))`);
  assert.equal(await ask({ name: 'quiet', quietMs: 100, limitMs: 300 }), false);
});
