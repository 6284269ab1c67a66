// The cases of repairs.test.ts.

export interface RepairPage {
  name: string;
  html: string;
  /** Steps that any repair would aim at something else. */
  refused: string[];
  /** A step, the slip in it, and what the repair puts in its place. */
  repaired: [code: string, slip: string, mended: string][];
}

const button = (name: string) => `getByRole('button', { name: '${name}' })`;
const row = (name: string) => `getByRole('row', { name: '${name}' })`;
const DELETE = `${button('Delete')}.click()`;

const table = (...names: string[]) =>
  `<table>${names
    .map(
      (name, index) => `<tr id="order-${1043 + index}" data-testid="row-${index + 1}"><td>${name}</td>
        <td><a href="#">Edit</a> <button class="delete" aria-label="Delete ${name}">Delete</button>`,
    )
    .join('')}</table>`;

const MISSING_ROW = [
  `page.${row('Radia')}.${DELETE}`,
  `page.getByRole('row').filter({ hasText: 'Radia' }).${DELETE}`,
  `page.getByRole('row').filter({ has: page.getByText('Radia') }).${DELETE}`,
  `page.locator('tr:has-text("Radia") button').click()`,
  `page.${button('Delete Radia')}.click()`,
  `page.getByTestId('row-17').${DELETE}`,
  `page.locator('#order-1042 .delete').click()`,
  `page.getByRole('row').nth(7).${DELETE}`,
];

export const PAGES: RepairPage[] = [
  {
    name: 'a table',
    html: table('Grace Hopper', 'Alan Turing', 'Anna', 'Maria Rossi'),
    refused: [
      ...MISSING_ROW,
      `page.getByRole('row').filter({ has: page.getByText('Ann', { exact: true }) }).${DELETE}`,
      `page.${row('Mario Rossi')}.${DELETE}`,
      `page.${row('Alan Turner')}.${DELETE}`,
      `page.${button('Delete Ana')}.click()`,
      // Every row has one.
      `page.getByRole('link', { name: 'Edti' }).click()`,
    ],
    repaired: [
      [`page.${row('Alan Turnig')}.${DELETE}`, 'Turnig', 'Turing'],
      [`page.${row('Anna')}.getByRole('link', { name: 'Edti' }).click()`, 'Edti', 'Edit'],
      [`page.${row('Anna')}.${button('Edit')}.click()`, 'button', 'link'],
      [`page.locator('#order-1044 .delte').click()`, 'delte', 'delete'],
    ],
  },
  { name: 'a table with one row left', html: table('Grace Hopper'), refused: MISSING_ROW, repaired: [] },
  {
    name: 'cards',
    html: ['Blue kettle', 'Desk lamp']
      .map(name => `<div class="card"><h3>${name}</h3><button title="Remove ${name}">×</button></div>`)
      .join(''),
    refused: [
      `page.locator('.card').filter({ hasText: 'Red kettle' }).getByRole('button').click()`,
      `page.locator('.card').filter({ hasText: 'Blue kettle XL' }).getByRole('button').click()`,
      `page.getByTitle('Remove Desk lamps').click()`,
    ],
    repaired: [
      [`page.locator('.card').filter({ hasText: 'Blue ketle' }).getByRole('button').click()`, 'ketle', 'kettle'],
      [`page.locator('.crad').filter({ hasText: 'Desk lamp' }).getByRole('button').click()`, 'crad', 'card'],
    ],
  },
  {
    name: 'two lists',
    html: `<select multiple id="available" aria-label="Available"><option>scifi</option></select>
      <select multiple id="chosen" aria-label="Chosen"></select>`,
    refused: [
      `expect(page.locator('#chosen option')).toHaveText(['scifi'])`,
      `expect(page.getByLabel('Chosen').getByRole('option')).toHaveText('scifi')`,
      `expect(page.locator('#available option:checked')).toHaveText('scifi')`,
      `expect(page.getByRole('option', { name: 'scifi', selected: true })).toBeVisible()`,
    ],
    repaired: [[`expect(page.locator('#availble option')).toHaveText(['scifi'])`, 'availble', 'available']],
  },
  {
    name: 'states and scopes',
    html: `<nav><a href="#" class="active">Dashboard</a></nav><button>Settings</button>
      <dialog><button>Confirm</button></dialog><a href="#">Confirm</a>
      <p role="status" class="alert-danger" data-state="unpaid" aria-haspopup="true">Total: 0</p>
      <label><input type="checkbox"> Gift</label><label>Quantity</label>`,
    refused: [
      `page.getByRole('dialog').${button('Settings')}.click()`,
      `page.${button('Confirm')}.click()`,
      `expect(page.getByRole('dialog', { name: 'Settings' })).toBeVisible()`,
      `expect(page.getByRole('heading', { name: 'Dashboard' })).toBeVisible()`,
      `expect(page.getByRole('alert')).toBeVisible()`,
      `expect(page.getByRole('checkbox', { checked: true })).toBeVisible()`,
      `expect(page.getByTestId('quantity')).toBeVisible()`,
      `expect(page.locator('li.active')).toBeVisible()`,
      `expect(page.locator('.alert-success')).toBeVisible()`,
      `expect(page.locator('[data-state="paid"]')).toBeVisible()`,
      `expect(page.locator('[aria-expanded="true"]')).toBeVisible()`,
      `page.getByText(/Total: [1-9]/).click()`,
    ],
    repaired: [],
  },
  {
    name: 'controls',
    html: `<form id="checkout"><input placeholder="Email"><button id="pay">Pay now</button></form>
      <button>Sign in</button><button>Disable alerts</button><button>Delete draft</button><button>Archive</button>
      <a href="#">Unsubscribe</a><button id="follow">Stop following</button>
      <label><input type="checkbox" id="gift" hidden>Gift wrap</label>`,
    refused: [
      `page.${button('Enable alerts')}.click()`,
      `page.${button('Save draft')}.click()`,
      `page.${button('Sign out')}.click()`,
      `page.${button('Archived')}.click()`,
      `page.${button('Subscribe')}.click()`,
      `page.getByRole('button', { name: 'Follow', exact: true }).click()`,
    ],
    repaired: [
      [`page.${button('Sing in')}.click()`, 'Sing', 'Sign'],
      [`page.${button('Log in')}.click()`, 'Log', 'Sign'],
      [`page.getByText('Pay Now', { exact: true }).click()`, 'Now', 'now'],
      [`page.getByLabel('Email').fill('a')`, 'Label', 'Placeholder'],
      [`page.locator('.pay').click()`, '.pay', '#pay'],
      [`page.locator('#chekout button').click()`, 'chekout', 'checkout'],
      [`page.locator('#gift').check()`, `locator('#gift')`, `getByText('Gift wrap')`],
      [`expect(page.getByRole('link', { name: 'Sign in' })).toBeVisible()`, 'link', 'button'],
    ],
  },
];
