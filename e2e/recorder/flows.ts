// Things that a person might record on the demo shop and on real front ends.
import { addStep } from './draft';
import type { Person } from './person';

export interface Flow {
  name: string;
  site: 'shop' | 'front ends';
  path: string;
  act(person: Person): Promise<unknown>;
  /** Added as the last step, so that a replay passes only if it did what the person did. */
  check: string;
  /** Whether its Python export is run too. */
  inPython?: boolean;
}

/** The demo shop's. */
export const PASSWORD = 'footlight';

const role = (kind: string, name: string) => `getByRole('${kind}', { name: '${name}', exact: true })`;
const button = (name: string) => role('button', name);
const label = (text: string) => `getByLabel('${text}')`;
const expectation = (locator: string, matcher: string) => `await expect(page.${locator}).${matcher};`;
const all = (...lines: string[]) => lines.join('\n');

async function fillCart(person: Person, ...products: string[]): Promise<void> {
  for (const product of products) await person.click(`[data-testid=${product}] button`);
  await person.click('[href="/cart"]');
}

const SHOP: Omit<Flow, 'site'>[] = [
  {
    name: 'Log in',
    path: '/',
    async act(person) {
      await person.click(role('link', 'Log in'));
      await person.typeInto(label('Username'), 'demo');
      await person.press('Tab');
      await person.type(`${PASSWORD}\n`);
    },
    check: expectation(`getByTestId('greeting')`, `toHaveText('Hello, demo')`),
    inPython: true,
  },
  {
    name: 'Search and sort',
    path: '/',
    async act(person) {
      await person.typeInto('[type=search]', 'mx');
      await person.press('Backspace', 'a');
      await person.choose('select', 'Lowest price');
    },
    check: expectation(`locator('article h2')`, `toHaveText(['Magic wand', 'Velvet mask'])`),
  },
  {
    name: 'Add and remove props',
    path: '/',
    async act(person) {
      await person.click('[data-testid=paper-crown] button', { count: 2 });
      await fillCart(person, 'top-hat', 'rubber-dagger');
      await person.click('[value=top-hat]');
    },
    check: expectation(`getByTestId('total')`, `toHaveText('$46.00')`),
  },
  {
    name: 'A wrong discount code, then the right one',
    path: '/',
    async act(person) {
      await fillCart(person, 'top-hat');
      await person.click('#discount');
      await person.answer({ text: 'BRAVO' });
      await person.answer();
      await person.click('#discount');
      await person.answer({ text: 'ENCORE' });
    },
    check: expectation(`getByTestId('total')`, `toHaveText('$43.20')`),
  },
  {
    name: 'Check out through the payment frame',
    path: '/',
    async act(person) {
      await fillCart(person, 'magic-wand');
      await person.click(role('link', 'Checkout'));
      await person.typeInto(label('Full name'), 'Viola');
      await person.click(`getByText('Gift wrap')`);
      await person.typeInto(`frameLocator('iframe').locator('[name=card]')`, '4242424242424242');
      await person.press('Tab');
      await person.type('04/31');
      await person.click(button('Place order'));
      await person.answer();
    },
    check: expectation(`getByRole('status')`, `toHaveText('Thank you, Viola. Your props are being wrapped.')`),
    inPython: true,
  },
  {
    name: 'Attach a sketch',
    path: '/custom',
    async act(person) {
      await person.typeInto('textarea', 'A skull\nused');
      await person.click('[type=file]');
      await person.giveFile('skull.txt', 'alas');
    },
    check: all(
      expectation(`getByRole('status')`, `toHaveText('Attached skull.txt (4 bytes)')`),
      expectation(`locator('textarea')`, `toHaveValue('A skull\\nused')`),
    ),
    inPython: true,
  },
  {
    name: 'Rate the shop in a shadow root',
    path: '/',
    async act(person) {
      await person.click(role('link', 'Reviews'));
      await person.click(button('4 stars'));
    },
    check: expectation(`getByText('You rated us 4 out of 5')`, 'toBeVisible()'),
  },
  {
    name: 'Read the help in a new tab',
    path: '/',
    async act(person) {
      await person.click(role('link', 'Help'));
      await person.switchTo(1);
      await person.click(`context.pages()[1].getByText('Is there a discount?')`);
    },
    check: `await expect(page2.getByText('Enter ENCORE in the cart')).toBeVisible();`,
  },
  {
    name: 'Go back and reload',
    path: '/',
    async act(person) {
      await fillCart(person, 'ghost-light');
      await person.browse('back');
      await person.click('[data-testid=top-hat] button');
      await person.browse('reload');
    },
    check: expectation(`getByTestId('cart-count')`, `toHaveText('2')`),
  },
];

const FRONT_ENDS: Omit<Flow, 'site'>[] = [
  {
    name: 'Bootstrap: a billing form',
    path: '/bootstrap',
    async act(person) {
      await person.click('#firstName', { count: 3 });
      await person.type('Grace');
      await person.choose('#country', 'Chile');
      await person.click('[for=same-address]');
      await person.click('#receipts');
      await person.click('[for=debit]');
      await person.click('#discount');
      await person.press('End');
    },
    check: all(
      expectation(`locator('#firstName')`, `toHaveValue('Grace')`),
      expectation(`locator('#country')`, `toHaveValue('Chile')`),
      expectation(`locator('#discount')`, `toHaveValue('100')`),
      expectation(`locator('#receipts:checked, #debit:checked, #same-address:not(:checked)')`, 'toHaveCount(3)'),
    ),
  },
  {
    name: 'Bootstrap: a menu by keyboard, a tab and an alert',
    path: '/bootstrap',
    async act(person) {
      await person.click(button('Account'));
      await person.press('ArrowDown', 'ArrowDown', 'Enter');
      await person.click('#shipping-tab');
      await person.click('.alert .btn-close');
    },
    check: all(
      `await expect(page).toHaveURL(/#settings$/);`,
      expectation(button('Add a carrier'), 'toBeVisible()'),
      expectation(`getByRole('alert')`, 'toBeHidden()'),
    ),
  },
  {
    name: 'Bootstrap: a modal, closed by its backdrop',
    path: '/bootstrap',
    async act(person) {
      await person.click(`getByRole('row', { name: 'Grace' }).getByRole('link')`);
      await person.click(button('Invite a colleague'));
      await person.typeInto('#invite-email', 'a@b.test');
      await person.click(['#invite', { x: 20, y: 500 }]);
    },
    check: all(
      `await expect(page).toHaveURL(/#edit-2$/);`,
      expectation(`locator('#invite-email')`, `toHaveValue('a@b.test')`),
      expectation(`locator('#invite')`, 'toBeHidden()'),
    ),
  },
  {
    name: 'Material UI: a select and an autocomplete',
    path: '/mui',
    async act(person) {
      await person.click(`getByRole('combobox', { name: 'Status' })`);
      await person.click(role('option', 'Archived'));
      await person.see('[role=listbox]', 'detached');
      await person.typeInto(role('combobox', 'Department'), 'Re');
      await person.press('ArrowDown', 'Enter');
    },
    check: all(
      expectation(`getByRole('combobox', { name: 'Status' })`, `toHaveText('Archived')`),
      expectation(role('combobox', 'Department'), `toHaveValue('Research')`),
    ),
  },
  {
    name: 'Material UI: a switch, radios, a row and a dragged slider',
    path: '/mui',
    async act(person) {
      await person.click(`getByText('Only my projects')`);
      await person.click(label('Oldest first'));
      const rail = await person.find('.MuiSlider-rail');
      await person.point('.MuiSlider-thumb');
      await person.send('mouseDown');
      await person.glideTo({ x: rail.x, y: rail.y + 1 });
      await person.send('mouseUp');
      await person.click(`getByRole('row', { name: 'Borealis' }).getByRole('checkbox')`);
    },
    check: all(
      expectation(label('Only my projects'), 'not.toBeChecked()'),
      expectation(label('Oldest first'), 'toBeChecked()'),
      expectation(label('Budget'), `toHaveValue('50')`),
      expectation(`getByRole('row', { name: 'Borealis' }).getByRole('checkbox')`, 'toBeChecked()'),
    ),
  },
  {
    name: 'Material UI: a dialog with a password',
    path: '/mui',
    async act(person) {
      await person.click(button('New project'));
      await person.typeInto(label('Project name'), 'Dawn');
      await person.press('Tab');
      await person.type(PASSWORD);
      await person.click(`getByText('Visible to everyone')`);
    },
    check: all(
      expectation(label('Project name'), `toHaveValue('Dawn')`),
      expectation(label('Password'), `toHaveValue(/^foot.{5}$/)`),
      expectation(label('Visible to everyone'), 'toBeChecked()'),
    ),
  },
  {
    name: 'Swagger UI: try out an operation',
    path: '/swagger',
    async act(person) {
      await person.click(`getByText('Lend a book')`);
      await person.click(button('Try it out'));
      await person.typeInto('[placeholder=id]', '7');
      await person.choose('[data-param-name=branch] select', 'south');
    },
    check: all(
      expectation(`getByPlaceholder('id')`, `toHaveValue('7')`),
      expectation(`locator('[data-param-name=branch] select')`, `toHaveValue('south')`),
    ),
  },
  {
    name: 'Swagger UI: choose a server and filter by tag',
    path: '/swagger',
    async act(person) {
      await person.choose('.servers select', '/staging/api');
      await person.typeInto(`getByPlaceholder('Filter by tag')`, 'mem');
      // The list changes a moment after the typing, and a click in that moment is lost. A recording holds no pauses.
      const filtered = expectation(`getByText('List the catalogue')`, 'toBeHidden()');
      await person.console.run(filtered);
      await addStep(person, { description: 'Wait for the filter', code: filtered });
      await person.click(`getByText('Find a member')`);
    },
    check: all(
      expectation(`locator('.opblock')`, 'toHaveCount(2)'),
      expectation(`locator('.servers select')`, `toHaveValue('/staging/api')`),
      expectation(button('Try it out'), 'toBeVisible()'),
    ),
  },
];

export const FLOWS: Flow[] = [
  ...SHOP.map((flow): Flow => ({ ...flow, site: 'shop' })),
  ...FRONT_ENDS.map((flow): Flow => ({ ...flow, site: 'front ends' })),
];
