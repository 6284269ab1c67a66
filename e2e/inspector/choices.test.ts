// What the picker chooses, in which order, and what it and the tree keep to themselves.
import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach, test } from 'node:test';
import type { ElementInternals, Explanation, Picked } from '../../clients/typescript/src/generated';
import { startProduct, type Product } from '../support/product';
import { Tab } from './stage';

let product: Product;
let tab: Tab;

before(async () => {
  product = await startProduct();
});
after(() => product?.stop());

beforeEach(async () => {
  tab = new Tab(product, await product.createSession());
});
afterEach(() => product.closeSession(tab.sessionId));

const call = <Result>(method: string, params = {}) =>
  product.call<Result>(method, { sessionId: tab.sessionId, ...params });
const show = (html: string) => tab.run(`await page.setContent(${JSON.stringify(html)})`);

/** Picks the middle of the element marked `data-aim`. */
async function pick(html: string): Promise<Picked> {
  await show(html);
  const { x, y, width, height } = await tab.run<DOMRect>(`locator('[data-aim]').boundingBox()`);
  return call('suggestLocators', { x: x + width / 2, y: y + height / 2 });
}

const codesFor = async (html: string) => (await pick(html)).candidates.map(({ code }) => code.replace(/^page\./, ''));

const FIELD = '<label>Email <input data-aim id="email" placeholder="you@example.com" data-testid="mail"></label>';

test('the candidates go from role to CSS', async () => {
  assert.deepEqual(await codesFor(FIELD), [
    `getByRole('textbox', { name: 'Email' })`,
    `getByLabel('Email')`,
    `getByPlaceholder('you@example.com')`,
    `getByTestId('mail')`,
    `locator('#email')`,
  ]);
});

test('the order can be changed', async () => {
  await call('setLocatorOrder', { order: ['testId', 'label'] });
  assert.deepEqual((await codesFor(FIELD)).slice(0, 2), [`getByTestId('mail')`, `getByLabel('Email')`]);
});

test('a fix leaves out a count, and follows the order', async () => {
  await show('<a href=# data-testid=basket>Shopping cart <b>3</b></a>');
  const fix = async () => {
    const code = `getByRole('button', { name: 'Shopping card' }).click()`;
    return (await call<Explanation>('explainLocator', { code })).suggestions[0]?.code;
  };
  assert.match((await fix()) ?? '', /getByRole\('link', { name: 'Shopping cart' }\)/);
  await call('setLocatorOrder', { order: ['testId'] });
  assert.match((await fix()) ?? '', /getByTestId\('basket'\)/);
});

const FIRST_CHOICES: [string, string, string][] = [
  ['the button, not its icon', '<button><b data-aim>+</b> Add</button>', `getByRole('button', { name: '+ Add' })`],
  [
    'a button that takes no clicks',
    '<button data-aim disabled style="pointer-events: none">Pay</button>',
    `getByRole('button', { name: 'Pay' })`,
  ],
  ['a name without its count', '<a href=# data-aim>Cart (3)</a>', `getByRole('link', { name: 'Cart' })`],
  ['a name without its badge', '<a href=# data-aim>Mail <b>3</b></a>', `getByRole('link', { name: 'Mail' })`],
  [
    'a pattern, where the name without its count is a part of another',
    '<a href=# data-aim>Cart 3</a> <a href=#>Add to cart</a>',
    `getByRole('link', { name: /^Cart/ })`,
  ],
  ['a number that says which one', '<a href=# data-aim>Page 3</a>', `getByRole('link', { name: 'Page 3' })`],
  [
    'a label by its caption',
    ['Free', 'Pro']
      .map(
        plan =>
          `<label style="padding-left: 90px" ${plan === 'Pro' ? 'data-aim' : ''}><input hidden><b>${plan}</b></label>`,
      )
      .join(''),
    `getByText('Pro')`,
  ],
  [
    'a row with no role by its class and text',
    '<div class=order><b>Ada</b> <i>Paid</i></div><div class=order data-aim><b>Bo</b> <i>Paid</i></div>',
    `locator('.order').filter({ hasText: 'Bo' })`,
  ],
  [
    'a row with nothing but its text',
    '<div><b>Ada</b> <i>Paid</i></div><div data-aim><b>Bo</b> <i>Paid</i></div>',
    `getByText('Bo').locator('..')`,
  ],
  [
    'a box in the only row, by that row and without its state',
    '<table><thead><th>Order<tbody><td>Tea<td><input data-aim type=checkbox aria-label="Pick (unchecked)"></table>',
    `getByRole('row', { name: 'Tea' }).getByRole('checkbox', { name: 'Pick' })`,
  ],
  [
    'a number by its row and column',
    '<table><tr><td>Tea<td data-field=count data-aim>4<tr><td>Milk<td data-field=count>5</table>',
    `getByRole('row', { name: 'Tea' }).locator('[data-field="count"]')`,
  ],
  [
    'a list item by its title',
    '<ul><li>$5 <h3>Tea</h3><button>Buy</button><li>$7 <h3>Milk</h3><button data-aim>Buy</button></ul>',
    `getByRole('listitem').filter({ hasText: 'Milk' }).getByRole('button', { name: 'Buy' })`,
  ],
  [
    'a chosen class before generated ones',
    '<input><input data-aim id=":r1:" class="css-1x2y3z mt-2 is-valid coupon">',
    `locator('.coupon')`,
  ],
  [
    'position when there is nothing else',
    '<button>Go</button><button data-aim>Go</button>',
    `getByRole('button', { name: 'Go' }).nth(1)`,
  ],
];

for (const [name, html, expected] of FIRST_CHOICES) {
  test(`the first choice: ${name}`, async () => assert.equal((await codesFor(html))[0], expected));
}

test('a password is in no locator, assertion, name, tree or completion', async () => {
  const row = (cell: string, field: string) =>
    `<table><tr><td ${cell} style="padding-right: 400px">Admin <input ${field} type=password value=hunter2></table>`;
  const answers: unknown[] = [await pick(row('data-aim', '')), await pick(row('', 'data-aim'))];
  const tree = await call<{ nodes: { role: string; name: string }[] }>('getAccessibilityTree');
  assert.equal(tree.nodes.find(node => node.role === 'row')?.name, 'Admin ••••••');
  answers.push(tree, await call('complete', { code: `getByRole('row', { name: '` }));
  assert.doesNotMatch(JSON.stringify(answers), /hunter2/);
});

test('the tree has depths and states, and leaves out what is hidden', async () => {
  await show('<h2>Cart</h2><ul><li>Tea <input type=checkbox aria-label=Gift checked disabled></ul><p hidden>Later</p>');
  const { nodes } = await call<{ nodes: { depth: number; role: string; name: string; states: string[] }[] }>(
    'getAccessibilityTree',
  );
  assert.deepEqual(
    nodes.map(({ depth, role, name, states }) => [depth, role, name, ...states]),
    [
      [0, 'heading', 'Cart', 'level 2'],
      [0, 'list', ''],
      [1, 'listitem', ''],
      [2, 'text', 'Tea'],
      [2, 'checkbox', 'Gift', 'checked', 'disabled'],
    ],
  );
});

test("an element's internals have its markup, box and styles, and no secret", async () => {
  const { element } = await pick(`<form data-aim style="margin: 1px 2px; padding: 3px 3px 90px" data-state="hunter2">
    <input type=password value=hunter2><input type=hidden name=csrf_token value=hunter3><b>Sign <i>in</i></b></form>`);
  const { html, attributes, box, styles } = await call<ElementInternals>('inspectElement', { element: element?.ref });
  assert.deepEqual(html.split('\n').slice(1), [
    '  <input type="password" value="••••••">',
    '  <input type="hidden" name="csrf_token" value="••••••">',
    '  <b>',
    '    Sign',
    '    <i>in</i>',
    '  </b>',
    '</form>',
  ]);
  assert.doesNotMatch(JSON.stringify([html, attributes]), /hunter/);
  assert.deepEqual(
    [box.margin, box.padding],
    [
      [1, 2, 1, 2],
      [3, 3, 90, 3],
    ],
  );
  assert.deepEqual(styles[0], { name: 'display', value: 'block' });
});
