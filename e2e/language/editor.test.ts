// The editor's help, through the binary: match counts while typing, completions and repairs.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import type { Completions } from '../../server/script/runtime/src/generated';
import { Random } from '../differential/random';
import { loadPasteCases } from './cases';
import { mutate } from './generate';
import { useConsole } from './harness';

describe('the editor', () => {
  const { run, valueOf, ask } = useConsole();
  const countOf = async (code: string) => (await ask<{ count?: number }>('previewLocator', code)).count;
  const complete = (code: string) => ask<Completions>('complete', code);
  const labelsOf = async (code: string) => (await complete(code)).options.map(option => option.label);

  async function checkCounts(wanted: [string, number | undefined][]): Promise<void> {
    const counts = [];
    for (const [code] of wanted) counts.push([code, await countOf(code)]);
    assert.deepEqual(counts, wanted);
  }

  test('counts the matches of the last locator, finished or not', () =>
    checkCounts([
      ["getByRole('button')", 4],
      ["getByRole('button', ", 4],
      ["getByRole('button', { na", 4],
      ["getByRole('button', { name: ", 4],
      ["getByRole('button', { name: '", 4],
      ["getByRole('button', { name: 'Sa", 1],
      ["getByRole('button', { name: /^add", 0],
      ["getByRole('button', { name: /^add/i }).", 2],
      ["page.getByRole('listitem').getByRole(", 2],
      ["page.getByRole('listitem').filter({ has: page.getByText('Add p", 1],
      ["await expect(page.locator('li').first()).not.toHaveT", 1],
      ["await page.locator('h1').click();\nawait page.locator('li').cli", 2],
      ["page.locator('h1').dragTo(page.locator('li'))", 2],
      ["page.frameLocator('iframe').getByRole('button')", 1],
      ["page.frame('pay').locator('button')", 1],
      ["context.pages()[0].click('li', { force: true })", 2],
      [
        "test('a', async ({ page }) => {\n  const rows: Locator = page.locator('li');\n  if (a) { await rows.last().fill(",
        1,
      ],
      ["const word = 'Add'; getByText(`${word} ` + 'p')", 1],
      ['page.get_by_role("button", name="Add', 2],
      ['def test_a(page: Page):\n    rows = page.locator("li")\n    expect(rows.first).to_be', 1],
      ['assertThat(page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName("Add', 2],
      ['await Page.GetByRole(AriaRole.Button, new() { Name = "Add', 2],
      ["  - waiting for getByRole('listitem') to be visible", 2],
      ['```js\ngetByText(‘Save’)\n```', 1],
      ['page.title()', undefined],
      ['page.getByText(', undefined],
      ["// getByText('Save')", undefined],
      ["getByRole('listitem').getByText(unknown())", undefined],
    ]));

  test("resolves the console's variables", async () => {
    await run(`const rows = page.locator('li'), options = { name: /add/i }, all = await rows.all();
      const shop = new (class { save = page.getByText('Save') })();`);
    await checkCounts([
      ['rows', 2],
      ['rows.first.click()', 1],
      ["getByRole('button', options)", 2],
      ["getByRole('button', { ...options, exact: true })", 2],
      ['all[1]', 1],
      ['shop.save.click()', 1],
      ['[1].map(rows => rows.first())', undefined],
    ]);
  });

  test('never runs an action, a function, a getter or a trap', async () => {
    await run(`
      const calls = [];
      const note = name => (calls.push(name), 'Save');
      const traps = Object.fromEntries(Reflect.ownKeys(Reflect).map(name => [name, (...args) => (note(name), Reflect[name](...args))]));
      const spy = new Proxy(getByText('Save'), traps), revocable = Proxy.revocable({}, traps).proxy;
      const heir = Object.create(spy), spies = [spy];
      const lazy = { get name() { return note('getter') }, toString: () => note('toString'), valueOf: () => note('valueOf') };
      const pattern = Object.defineProperty(/a/, 'source', { get: () => note('source') });
      const patched = Object.assign(getByText('Save'), { first: () => note('first'), nth: () => note('nth') });
      const fake = { getByText: () => note('method') };
      Object.defineProperty(globalThis, 'live', { get: () => note('global'), enumerable: true });
      calls.length = 0;`);
    const values = [
      'spy',
      'revocable',
      'heir',
      'spies',
      'spies[0]',
      'lazy',
      'lazy.name',
      'pattern',
      'fake',
      'live',
      'note("a")',
      '`${lazy}`',
      'lazy + 1',
    ];
    const uses = [
      '#',
      '#.',
      '#.getByText("a")',
      '#.get_by_text("',
      'getByText(#)',
      'getByRole("a", #)',
      'getByRole("a", { ...# })',
      'locator("a").nth(#)',
      'locator("a").or(#)',
      'page.frame(#)',
    ];
    for (const code of values.flatMap(value => uses.map(use => use.replace('#', () => value)))) {
      assert.equal(await countOf(code), undefined, code);
      await complete(code);
    }
    assert.equal(await countOf('patched.first()'), 1);
    assert.equal(await countOf("await getByText('Save').click(); calls.push('ran')"), 1);
    await run("Object.getPrototypeOf(locator('a')).nth = () => note('prototype')");
    assert.equal(await countOf("locator('li').first()"), undefined);
    assert.deepEqual(await valueOf("[calls, await locator('#out').textContent()]"), [[], '']);
  });

  test('completes members by the type of what they are on', async () => {
    await run("const row = page.locator('li'), reply = await page.reload()");
    const expectations: [code: string, offered: string, absent: string][] = [
      ['page.', 'getByRole', 'pause'],
      ["page.getByText('a').first().cl", 'click', 'goto'],
      ["frameLocator('iframe').", 'owner', 'click'],
      ['await page.keyboard.', 'insertText', 'wheel'],
      ['page.mouse.', 'wheel', 'press'],
      ['page.context().', 'routeFromHAR', 'newCDPSession'],
      ['page.context().tracing.', 'startChunk', 'startHar'],
      ['await expect(row).not.', 'toBeVisible', 'toHaveScreenshot'],
      ['expect(page).', 'toHaveURL', 'toBeVisible'],
      ['expect(await row.count()).', 'toBeGreaterThan', 'toBeVisible'],
      ['reply.', 'status', 'click'],
      ["page.on('dialog', box => box.", 'accept', 'click'],
      ['for (const each of await row.all()) each.', 'click', 'goto'],
      ["const tab = await page.waitForEvent('popup');\ntab.", 'goto', 'nth'],
      ['ro', 'row', 'click'],
      ['await get', 'getByRole', 'click'],
      ['page.get_by_text("a").', 'inner_html', 'innerHTML'],
      ['expect(page.get_by_text("a")).not_to', 'not_to_be_visible', 'toBeVisible'],
      ['assertThat(row).', 'isVisible', 'toBeVisible'],
      ['await Page.Locator("a").', 'ClickAsync', 'click'],
      ["getByRole('button', { exact: true, ", 'name', 'exact'],
      ['row.click({ fo', 'force', 'name'],
      ['row.click({ force: ', 'true', 'force'],
      ["row.click({ modifiers: ['Alt', '", 'Shift', 'left'],
      ["page.waitForLoadState('", 'networkidle', 'Enter'],
      ["row.press('Control+", 'Enter', 'load'],
      ['page.get_by_role("button", name="a", incl', 'include_hidden', 'name'],
      ['Page.GetByRole(AriaRole.Button, new() { ', 'Name', 'name'],
      ['page.getByRole(AriaRole.', 'LISTITEM', 'SLIDER'],
    ];
    for (const [code, offered, absent] of expectations) {
      const labels = await labelsOf(code);
      assert.ok(labels.includes(offered) && !labels.includes(absent), `${code} gave ${labels.join(' ')}`);
    }
    for (const code of ['', 'await ', '// page.', "row.fill('page.", '1.'])
      assert.deepEqual(await labelsOf(code), [], code);
    assert.equal((await complete('page.getB')).from, 5);
    assert.equal((await complete("row.press('Control+En")).from, 19);
  });

  test('completes words from the page, inside the chain so far', async () => {
    const roles = (await complete("getByRole('")).options;
    assert.equal(roles.find(option => option.label === 'button')?.detail, '4 matches');
    const expectations: [string, string[]][] = [
      ["getByRole('listitem').first().getByRole('", ['button']],
      ["getByRole('button', { name: 'ad", ['Add apple', 'Add pear']],
      ['page.frame_locator("iframe").get_by_role("button", name="', ['Pay']],
      ['page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName("', ['Open']],
      ["getByLabel('na", ['Name']],
      ["getByPlaceholder('", ['Your name']],
      ["getByText('fru", ['Fruit']],
      ["getByAltText('", ['Logo']],
      ["getByTitle('", ['Add it']],
      ["getByTestId('", ['name']],
    ];
    for (const [code, labels] of expectations) assert.deepEqual((await labelsOf(code)).sort(), labels, code);
  });

  test('escapes a word for the quotes that are in use', async () => {
    for (const [start, end] of [
      ["getByText('", "')"],
      ['getByText("', '")'],
      ['getByText(`', '`)'],
      ['Page.GetByText(@"', '")'],
    ]) {
      const { from, options } = await complete(`${start}Don`);
      const [{ label = '', insert } = {}] = options;
      assert.equal(from, start?.length);
      assert.equal(await countOf(start + (insert?.slice(0, -'$0'.length) ?? label) + end), 1, start);
    }
  });

  test('writes a fix into the text, in its own language', async () => {
    await run("const list = page.getByRole('list')");
    const expectations: [string, string][] = [
      [
        "await getByRole('button', { name: 'Svae' }).click() // ok",
        "await getByRole('button', { name: 'Save' }).click() // ok",
      ],
      [
        "const b = page.getByRole('button', { name: 'Svae' });\nawait b.click();",
        "const b = page.getByRole('button', { name: 'Save' });\nawait b.click();",
      ],
      [
        "list.getByRole('button', { name: 'Add paer' }).hover()",
        "list.getByRole('button', { name: 'Add pear' }).hover()",
      ],
      [
        'expect(page.get_by_role("button", name="Svae")).to_be_visible()',
        'expect(page.get_by_role("button", name="Save")).to_be_visible()',
      ],
      [
        'page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName("Svae")).click();',
        'page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName("Save")).click();',
      ],
      [
        'await Page.GetByText("Pay", new() { Exact = true }).ClickAsync();',
        'ContentFrame.GetByText("Pay", new() { Exact = true }).ClickAsync();',
      ],
      ["  - waiting for getByRole('button', { name: 'Svae' }) to be visible", "getByRole('button', { name: 'Save' })"],
      ["await page.click('text=Svae', { force: true })", ').click({ force: true })'],
    ];
    for (const [code, ending] of expectations) {
      const { suggestions } = await ask<{ suggestions: { entry: string }[] }>('explainLocator', code);
      const entry = suggestions[0]?.entry ?? '';
      assert.ok(entry.endsWith(ending), `${code} gave ${entry}`);
      assert.equal(await countOf(entry), 1, entry);
    }
  });

  test('answers for damaged text, and keeps the session', async () => {
    await run('const kept = 1');
    const samples = loadPasteCases().map(each => each.text);
    for (let seed = 1; seed <= 200; seed++) {
      const random = new Random(seed);
      const code = mutate(random, random.pick(samples), samples).toWellFormed();
      await countOf(code);
      assert.ok((await complete(code)).from <= code.length, code);
    }
    assert.equal(await valueOf('kept'), 1);
  });
});
