// How elements of a Flutter app are named and found: identifiers, labels, lazy lists and the picker.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { refusal } from '../server/harness';
import { eventually } from '../support/deadline';
import { openKitchen } from './kitchen';

const { app, console } = await openKitchen({ after }, 'skwasm', ['--test-id-attribute', 'data-qa']);

const list = async selector => (await console.call('listElements', { selector })).elements;
const labelsOf = async selector => (await list(selector)).map(({ label }) => label);
const firstRow = () => console.value(`getByTestId('items').getByRole('button').first().textContent()`);

test('an identifier gives its key and attributes to one element', async () => {
  await console.run(`await getByTestId('note').fill('by key'); await getByTestId('save').click()`);
  await app.received(['route', '/'], ['note', 'by key'], ['save']);
  const [save, ...others] = await list('key=save');
  assert.deepEqual([save.role, save.type, save.label, others], ['button', 'PrimaryButton', 'Save', []]);
  assert.deepEqual(await labelsOf('role=mealCard & date="2025-01-04" & containsText=soup'), ['Chicken soup']);
  assert.equal(await console.value(`locator('[data-date="2025-01-04"]').getByRole('button').count()`), 2);
});

test('a card with words of its own keeps its identifier from its one button', async () => {
  await console.run(`await getByTestId('tip').getByRole('button', { name: 'Dismiss' }).click()`);
  await app.received(['dismiss']);
});

test('widget names stand for roles', async () => {
  assert.deepEqual(await labelsOf('TextFormField & enabled=true'), ['Email', 'Password', 'Note']);
  assert.deepEqual(await labelsOf('Checkbox | SwitchListTile | ListTile & nth=1'), ['Remember me', 'Dark', 'Item 1']);
  assert.deepEqual(
    (await list('ListView')).map(({ key }) => key),
    ['items'],
  );
});

test('labels work as names and as text', async () => {
  await console.run(`await getByRole('button', { name: 'Settings' }).click(); await getByLabel('Settings').click();
    await getByText('Remember me').click(); await getByText('Chicken soup').click(); await getByText('Cook').click()`);
  await app.received(['settings'], ['settings'], ['remember', true], ['cook']);
});

test('keys that follow a click or a blur are not lost', async () => {
  await console.run(`await getByLabel('Email').click(); await page.keyboard.type('ab');
    await getByLabel('Email').blur(); await getByLabel('Email').fill('c')`);
  await app.received(['email', 'a'], ['email', 'ab'], ['email', 'c']);
});

test('a dropdown, a dialog and a slider work, and what cannot work says so', async () => {
  await console.run(`await getByTestId('plan').click(); await getByText('Team').click();
    await getByText('Ask').click(); await getByText('Cancel').click(); await getByRole('slider').press('ArrowRight')`);
  await app.received(['plan', 'Team'], ['cancel'], ['slider', 6]);
  const filled = await refusal(console.run(`await getByRole('slider').fill('1')`), 'SCRIPT_ERROR');
  assert.match(filled.message, /slider cannot be filled/);
  await refusal(console.run(`await getByLabel('Frozen').fill('1', { timeout: 300 })`), 'TIMEOUT');
});

test('the picker names what is under the pointer, and never by a node id', async () => {
  const expected = {
    [`getByText('Remember me')`]: `getByRole('checkbox', { name: 'Remember me' })`,
    [`getByLabel('Settings')`]: `getByRole('button', { name: 'Settings' })`,
    [`getByText('Drag me')`]: `getByText('Drag me')`,
    [`getByTestId('plan')`]: `getByTestId('plan')`,
    [`getByText('Item 1')`]: `getByRole('button', { name: 'Item 1', exact: true })`,
  };
  for (const [place, best] of Object.entries(expected)) {
    const { x, y, width, height } = await console.value(`${place}.boundingBox()`);
    const { candidates } = await console.call('suggestLocators', { x: x + width / 2, y: y + height / 2 });
    assert.equal(candidates[0].code, `page.${best}`);
    assert.doesNotMatch(JSON.stringify(candidates), /flt-semantic-node/);
  }
});

test('looking does not scroll', async () => {
  const looks = `const row = getByText('Item 12'), began = Date.now(), seen = new Set();
    const negative = expect(row).not.toHaveText('Item 12', { timeout: 1200 }).catch(() => {});
    while (Date.now() - began < 1200) seen.add(await row.count()).add(Number(await row.isVisible()));
    await negative; await expect(row).toBeHidden(); [...seen]`;
  assert.deepEqual(await console.value(looks), [0]);
});

test('a search goes both ways, and one that fails puts the list back', async () => {
  await console.run(`await getByText('Item 99').click(); await expect(getByText('Item 50')).toBeInViewport()`);
  await app.received(['Item', 99]);
  const before = await firstRow();
  await refusal(console.run(`await getByText('Item 100').click({ timeout: 1200 })`), 'TIMEOUT');
  await eventually('return of the list', async () => (await firstRow()) === before);
});

test('waiting for something late leaves the list where it was', async () => {
  const before = await firstRow();
  await console.run(`await getByText('Fetch').click(); await getByText('Fetched at last').waitFor()`);
  assert.equal(await firstRow(), before);
});

test('a scrolled list keeps its place when a tooltip or a dialog closes', async () => {
  const place = `(await getByText('Item 50').boundingBox()).y`;
  const y = await console.value(place);
  const nodes = await console.value(`locator('flt-semantics').count()`);
  await console.run(`await getByRole('button', { name: 'Settings' }).hover();
    await expect(locator('flt-semantics')).not.toHaveCount(${nodes});
    await page.mouse.move(900, 600);
    await expect(locator('flt-semantics')).toHaveCount(${nodes})`);
  assert.equal(await console.value(place), y);

  await console.run(`await getByText('Ask').click(); await getByText('Cancel').click();
    await getByText('Item 50').waitFor(); await getByText('Item 100').waitFor({ timeout: 1200 }).catch(() => {})`);
  await console.run(`await expect(getByText('Item 50')).toHaveCount(1); await getByText('Item 20').click()`);
  await app.received(['cancel'], ['Item', 20]);
});

test('rows are found in reversed, sideways and nested lists', async () => {
  await console.run(`await page.goto('/shelves'); await getByText('Message 30').click(); await getByText('Tile 25').click();
    await getByText('Tile 2', { exact: true }).click()`);
  await app.received(['route', '/shelves'], ['Message', 30], ['Tile', 25], ['Tile', 2]);
});
