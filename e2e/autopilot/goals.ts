// Goals in ordinary words, each with a check of where it must leave the page. Written by a model.

export interface Goal {
  /** As in `FitScene`. */
  page: string;
  goal: string;
  /** Playwright assertions, for Footlight and for real Playwright alike. They do not hold before the goal. */
  check: string;
  /** One that the goal types, and that its export must read from the environment. */
  password?: string;
}

const has = (locator: string, matcher: string) => `await expect(page.${locator}).${matcher};`;
const at = (selector: string, matcher: string) => has(`locator(${JSON.stringify(selector)})`, matcher);
const cartHas = (count: number) => at('#cart-count', `toHaveText('${count}')`);
const urlEnds = (end: string) => `await expect(page).toHaveURL(url => url.href.endsWith('${end}'));`;

const LOG_IN = 'type demo into Username, type footlight into Password, click Sign in';

export const GOALS: Goal[] = [
  {
    page: 'shop:/login',
    goal: `Log in: ${LOG_IN}, then check that the page says Hello, demo`,
    password: 'footlight',
    check: at('#account span', `toHaveText('Hello, demo')`),
  },
  {
    page: 'shop:/login',
    goal: 'Type demo into the username field, type nonsense into the password field and press Enter',
    password: 'nonsense',
    check: at('[role=alert]', 'toBeVisible()'),
  },
  {
    page: 'shop:/',
    goal: `Click Log in, ${LOG_IN}, click Add to cart for Top hat, then click Log out`,
    password: 'footlight',
    check: cartHas(1) + at('#account', `toHaveText('Log in')`),
  },
  {
    page: 'shop:/',
    goal: 'Click Add to cart for Paper crown, then click Cart',
    check: at('tbody th', `toHaveText(['Paper crown'])`),
  },
  {
    page: 'shop:/',
    goal: 'Type wand into the search box, then click Add to cart',
    check: cartHas(1) + at('article h2', `toHaveText(['Magic wand'])`),
  },
  {
    page: 'shop:/',
    goal: 'Choose Highest price from the Sort by list, click the first Add to cart button, and click the Cart link',
    check: at('tbody th', `toHaveText(['Ghost light'])`),
  },
  {
    page: 'shop:/',
    goal: 'Click Add to cart for Top hat. Click Add to cart for Velvet mask. Click Cart. Click Remove in the row of Top hat.',
    check: at('tbody th', `toHaveText(['Velvet mask'])`),
  },
  {
    page: 'shop:/',
    goal:
      'Click Add to cart for Rubber dagger, click Cart, click Checkout, type "Ada Lovelace" into Full name, ' +
      'tick Gift wrap, then type 4000123412341234 into Card number',
    check:
      at('[name=name]', `toHaveValue('Ada Lovelace')`) +
      at('[name=gift]', 'toBeChecked()') +
      has(`frameLocator('iframe').locator('[name=card]')`, `toHaveValue('4000123412341234')`),
  },
  {
    page: 'shop:/',
    goal: 'Click Reviews, click 4 stars, then check that the page says You rated us 4 out of 5',
    check: at('star-rating .lit', 'toHaveCount(4)'),
  },
  {
    page: 'shop:/help',
    goal: 'Click "Can I return a prop?"',
    check: at('details[open]', 'toHaveCount(2)') + has(`getByText('within 30 days')`, 'toBeVisible()'),
  },
  {
    page: 'shop:/',
    goal: 'Click Custom order, then type "A skull, lightly used" into "What shall we make?"',
    check: at('textarea', `toHaveValue('A skull, lightly used')`),
  },
  {
    page: '/bootstrap',
    goal: 'Type Grace into First name, type Hopper into Last name, and choose Chile from the Country list',
    check:
      at('#firstName', `toHaveValue('Grace')`) +
      at('#lastName', `toHaveValue('Hopper')`) +
      at('#country', `toHaveValue('Chile')`),
  },
  {
    page: '/bootstrap',
    goal: 'Untick Ship to this address, tick Send receipts, then tick Debit card',
    check: at('#same-address', 'not.toBeChecked()') + at('#receipts', 'toBeChecked()') + at('#debit', 'toBeChecked()'),
  },
  { page: '/bootstrap', goal: 'Click Account, then click Your profile', check: urlEnds('#profile') },
  { page: '/bootstrap', goal: 'Click Edit for Alan Turing', check: urlEnds('#edit-3') },
  { page: '/bootstrap', goal: 'Click the second Edit link', check: urlEnds('#edit-2') },
  {
    page: '/bootstrap',
    goal: 'Click the Shipping tab and check that the page says Add a carrier',
    check: at('#shipping', 'toBeVisible()'),
  },
  {
    page: '/bootstrap',
    goal: 'Click Invite a colleague, then type ada@example.com into Email address',
    check: at('#invite-email', `toHaveValue('ada@example.com')`) + at('#floatingEmail', `toHaveValue('')`),
  },
  {
    page: '/mui',
    goal: 'Click New project, type Daedalus into Project name, and tick Visible to everyone',
    check:
      at('[role=dialog] [required]', `toHaveValue('Daedalus')`) + at('[role=dialog] [type=checkbox]', 'toBeChecked()'),
  },
  {
    page: '/mui',
    goal: 'Choose Archived from the Status list',
    check: at('div[role=combobox]', `toHaveText('Archived')`),
  },
  {
    page: '/mui',
    goal: 'Type Res into Department, then click Research',
    check: at('input[role=combobox]', `toHaveValue('Research')`),
  },
  {
    page: '/mui',
    goal: 'Tick the checkbox for Borealis, then tick Oldest first',
    check: at('tr:has(:checked)', 'toHaveText([/Borealis/])') + at('[value=old]', 'toBeChecked()'),
  },
  {
    page: '/swagger',
    goal: 'Type members into the filter box',
    check: at('.opblock-tag', 'toHaveText([/members/])'),
  },
  {
    page: '/swagger',
    goal: 'Click Lend a book, click Try it out, type 7 into id, choose south from branch, then click Execute',
    check: at('.request-url', `toContainText('/members/7/loans?branch=south')`),
  },
  {
    page: '/asks',
    goal: 'Click Archive, accept the dialog, click Archive, dismiss the dialog, click Rename, answer the prompt with Yorick',
    check: at('output', `toHaveText('true;false;Yorick;')`),
  },
  {
    page: '/asks',
    goal: 'Click Terms, click Agree, close the tab, then click Archive and accept the dialog',
    check: at('output', `toHaveText('agreed;true;')`),
  },
];
