// Words, and the element that they mean on a page. Labelled by a model.
import type { Purpose } from '../../server/driver/engine/src/generated';

/** `meant` is a Playwright selector, `tie` when the planner must ask, or `none` when it must find nothing. */
export type FitCase = [purpose: Purpose, words: string, meant: string, option?: string];

export interface FitScene {
  /** A path of the demo shop if it starts with `shop:`, else of the test's own site. */
  page: string;
  /** Playwright code that brings the loaded page to its state. */
  setUp?: string;
  cases: FitCase[];
}

export const TYPED = '42';

/** The step that a person would write for a case. */
export function goalOf([purpose, words, , option]: FitCase): string {
  if (purpose === 'type') return `type ${TYPED} into ${words}`;
  if (purpose === 'select') return words ? `choose ${option} from ${words}` : `choose ${option}`;
  return `${{ click: 'click', check: 'tick', hover: 'hover over', any: 'hover over' }[purpose]} ${words}`;
}

const press = (name: string) => `await page.getByRole('button', { name: '${name}' }).click();`;
const opening = (name: string) => `${press(name)} await page.getByRole('dialog').waitFor();`;

export const FIT_SCENES: FitScene[] = [
  {
    page: '/names',
    cases: [
      ['click', 'Terms of use', '#terms'],
      ['click', 'the terms link', '#use'],
      ['click', 'Sign in', '#in'],
      ['click', 'the "Sign in" button', '#in'],
      ['click', 'signup', '#up'],
      ['click', 'Log in', '#in'],
      ['click', 'Sign out', 'none'],
      ['click', 'Sign', 'tie'],
      ['click', 'Save', '#save'],
      ['click', 'draft', '#draft'],
      ['click', 'Send', 'none'],
      ['click', 'Save changes', 'none'],
      ['click', 'Publish', 'none'],
      ['click', 'subscription', 'none'],
      ['click', 'Edit', 'tie'],
      ['click', 'Help', 'tie'],
      ['click', 'the Help link', '#help-link'],
      ['click', 'the button named Help', '#help-button'],
      ['click', '+', '#plus'],
      ['click', 'C#', '#cs'],
      ['click', 'C++', '#cpp'],
      ['click', 'cafe menu', '#cafe'],
      ['click', '×', '#close'],
      ['click', 'Dismiss', '#close'],
      ['click', 'the trash icon', '#trash'],
      ['click', 'Invoice 1', '#one'],
      ['click', 'Invoice 2', 'none'],
      ['click', 'Secret', 'none'],
      ['click', 'Next', '#next'],
      ['click', 'Last page', '#last'],
      ['click', '保存する', '#jp'],
      ['click', 'Show more', '#plain'],
      ['click', 'Collapse all', '#handler'],
      ['click', 'Pears', '#pears'],
      ['click', 'Export', 'none'],
      ['click', 'reconsider', '#word'],
      ['click', 'the first link', '#terms'],
      ['click', 'the ninth link', 'none'],
      ['click', 'the Save checkbox', 'none'],
      ['type', 'Save', 'none'],
      ['hover', 'the Orders heading', 'h1'],
    ],
  },
  {
    page: '/fields',
    cases: [
      ['type', 'First name', '#first'],
      ['type', 'the last name field', '#last'],
      ['type', 'surname', '#last'],
      ['type', 'name', 'tie'],
      ['type', 'Middle name', 'none'],
      ['type', 'Nickname', '#nick'],
      ['type', 'Motto', '#motto'],
      ['type', 'Town', '#town'],
      ['type', 'postcode', '#zip'],
      ['type', 'the password field', '#pass'],
      ['type', 'the search box', '#q'],
      ['type', 'Search', '#q'],
      ['click', 'Search', '#go'],
      ['type', 'Street', 'tie'],
      ['type', 'Street in Shipping', '#ship'],
      ['type', 'the Street field in the Billing section', '#bill'],
      ['type', 'the second Street field', '#ship'],
      ['type', 'Notes', '#notes'],
      ['type', 'Email', 'none'],
      ['check', 'I agree', '#agree'],
      ['check', 'the news checkbox', '#news'],
      ['check', 'Dark mode', '#dark-label'],
      ['check', 'the checkbox', 'tie'],
      ['check', 'Express', '#fast'],
      ['select', 'the Size list', '#size', 'Large'],
      ['select', 'Colour', '#colour', 'Green'],
      ['select', '', '#size', 'Large'],
      ['select', '', 'tie', 'None'],
      ['select', '', 'none', 'Purple'],
      ['select', 'Shipping', '#fast', 'Express'],
    ],
  },
  {
    page: '/lists',
    cases: [
      ['click', 'Delete', 'tie'],
      ['click', 'Delete for Ada', '#ada'],
      ['click', 'Delete in the row of Ada Byron', '#byron'],
      ['click', 'the Delete button next to Byron', '#byron'],
      ['click', "Bob's Edit link", '#bob-edit'],
      ['click', "Edit in Bob's row", '#bob-edit'],
      ['click', 'Delete for Bob', 'none'],
      ['click', 'Delete for Zoe', 'none'],
      ['click', 'Delete for Carol', 'none'],
      ['click', 'Delete for Bank of Chile', '#bank'],
      ['click', 'the second Edit link', '#byron-edit'],
      ['click', 'the last Edit link', '#bank-edit'],
      ['click', 'Edit in the first row', '#ada-edit'],
      ['type', 'Seats for Ada', '#ada-seats'],
      ['click', 'Add to cart for Desk lamp', '#lamp'],
      ['click', 'Add to cart for Floor lamp', 'none'],
      ['click', 'Order under Tea', '#tea'],
      ['click', 'Order for Coffee', '#coffee'],
      ['click', 'Order for Cocoa', 'none'],
      ['check', 'Buy milk', '#milk'],
      ['check', 'the checkbox for Buy milk', '#milk'],
      ['click', 'Drop for Buy milk', '#drop-milk'],
      ['click', 'Home in the footer', '#bottom'],
      ['click', 'the Home link in the header', '#top'],
    ],
  },
  {
    page: '/modal',
    cases: [
      ['click', 'Save', '#save'],
      ['click', 'Yes in the dialog', '#yes'],
      ['click', 'Archive', 'none'],
    ],
  },
  {
    page: '/overlay',
    cases: [
      ['click', 'Save', '#save'],
      ['click', 'Archive', 'none'],
    ],
  },
  {
    page: '/shell',
    cases: [
      ['click', 'Slotted', '#deep'],
      ['click', 'Folded', 'none'],
    ],
  },
  { page: '/long', cases: [['click', 'Delete for Customer 4321', '#d4321']] },
  {
    page: 'shop:/',
    cases: [
      ['click', 'Add to cart', 'tie'],
      ['click', 'Add to cart for Paper crown', '[value=paper-crown]'],
      ['click', 'Add to cart on the wand card', '[value=magic-wand]'],
      ['click', 'Add to cart for Thunder drum', 'none'],
      ['click', 'the third Add to cart button', '[value=paper-crown]'],
      ['click', 'Cart', 'a[href="/cart"]'],
      ['click', 'Reviews in the navigation', 'a[href="/reviews"]'],
      ['click', 'Checkout', 'none'],
      ['type', 'the search box', '[type=search]'],
      ['select', 'Sort by', '#sort', 'Lowest price'],
      ['select', 'the sort list', '#sort', 'Name'],
    ],
  },
  {
    page: 'shop:/login',
    cases: [
      ['type', 'Username', '[name=user]'],
      ['type', 'the user name', '[name=user]'],
      ['type', 'the password field', '[name=password]'],
      ['click', 'Sign in', 'form button'],
      ['click', 'Log in', 'a[href="/login"]'],
    ],
  },
  { page: 'shop:/reviews', cases: [['click', '4 stars', '[aria-label="4 stars"]']] },
  {
    page: '/bootstrap',
    cases: [
      ['click', 'Inbox', '[href="#inbox"]'],
      ['click', 'Sign out', 'none'],
      ['click', 'the Shipping tab', '#shipping-tab'],
      ['click', 'Choose plan for Business', '.col:last-child button'],
      ['click', 'Edit for Grace Hopper', '[href="#edit-2"]'],
      ['click', 'Edit in row 3', '[href="#edit-3"]'],
      ['click', '2', '[href="#page-2"]'],
      ['click', 'Close', '.alert .btn-close'],
      ['click', 'How do refunds work', '.accordion-button'],
      ['type', 'Email', '#floatingEmail'],
      ['type', 'the third name field', 'none'],
      ['type', 'Username', '[placeholder=Username]'],
      ['check', 'Send receipts', '#receipts'],
      ['check', 'card', 'tie'],
      ['select', 'Country', '#country', 'Chile'],
    ],
  },
  {
    page: '/bootstrap',
    setUp: opening('Invite a colleague'),
    cases: [
      ['type', 'Email address', '#invite-email'],
      ['click', 'Close', 'tie'],
      ['click', 'Search', 'none'],
    ],
  },
  {
    page: '/mui',
    setUp: `await page.getByRole('table').waitFor();`,
    cases: [
      ['click', 'Rename for Apollo', 'tr:first-child >> text=Rename'],
      ['click', 'Archive in the Apollo II row', 'tr:nth-child(2) [aria-label=Archive]'],
      ['click', 'Rename for Margaret Hamilton', 'tie'],
      ['click', 'Borealis', 'td:text-is("Borealis")'],
      ['check', 'Borealis', 'tr:nth-child(3) input'],
      ['check', 'Oldest first', '[value=old]'],
      ['click', 'List view', '[value=list]'],
      ['click', 'page 2', '[aria-label="Go to page 2"]'],
      ['click', 'Status', 'div[role=combobox]'],
      ['type', 'Department', 'input[role=combobox]'],
    ],
  },
  {
    page: '/mui',
    setUp: `await page.getByRole('combobox', { name: 'Status' }).click(); await page.getByRole('listbox').waitFor();`,
    cases: [
      ['click', 'Archived', '[data-value=Archived]'],
      ['click', 'New project', 'none'],
    ],
  },
  {
    page: '/mui',
    setUp: opening('New project'),
    cases: [
      ['type', 'Project name', 'input[required]'],
      ['type', 'What is it for?', 'textarea[placeholder]'],
      ['click', 'Create', '[data-testid=create-project]'],
      ['click', 'Log out', 'none'],
    ],
  },
  {
    page: '/swagger',
    setUp: `await page.getByText('Lend a book').click(); ${press('Try it out')}
      await page.getByRole('button', { name: 'Execute' }).waitFor();`,
    cases: [
      ['type', 'days', '[placeholder=days]'],
      ['type', 'the filter box', '.operation-filter-input'],
      ['select', 'branch', '[data-param-name=branch] select', 'south'],
      ['click', 'Execute', '.execute'],
      ['click', 'Find a member', '.opblock-summary-control:has-text("Find a member")'],
    ],
  },
];
