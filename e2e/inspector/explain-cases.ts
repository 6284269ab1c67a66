// The cases of explain.test.ts.

export interface Case {
  cause: string;
  html: string;
  code: string;
  /** Absent if nothing is wrong. */
  reason?: RegExp;
  /** The first suggestion. Absent if there must be none. */
  fix?: string;
  /** The matches at each link. */
  counts?: number[];
}

const ROWS = `<table>${['Ada Lovelace', 'Alan Turing'].map(name => `<tr><td>${name}<td><button>Edit</button>`).join('')}</table>`;
const PAY = `getByRole('button', { name: 'Pay' })`;

const one = (cause: string, html: string, code: string, reason?: RegExp, fix?: string): Case => ({
  cause,
  html,
  code,
  reason,
  fix,
});

export const CASES: Case[] = [
  one('nothing wrong', '<button>Pay</button>', `${PAY}.click()`),
  one(
    'nothing like it',
    '<button>Help</button><button>Print</button>',
    PAY,
    /no button named "Pay"[^]*"Help" and "Print"/,
  ),

  one(
    'a typo',
    '<button>Sign up</button><button>Sign in</button>',
    `getByRole('button', { name: 'Sing in' })`,
    /The button is named "Sign in", not "Sing in"\./,
    `getByRole('button', { name: 'Sign in' })`,
  ),
  one(
    'a synonym',
    '<button>Sign up</button><button>Sign in</button><a href=#>Blog</a>',
    `getByRole('button', { name: 'Log in' })`,
    /named "Sign in", not "Log in"/,
    `getByRole('button', { name: 'Sign in' })`,
  ),
  one(
    'an extra word',
    '<button>Save</button><button>Discard changes</button>',
    `getByRole('button', { name: 'Save changes' })`,
    /named "Save", not "Save changes"/,
    `getByRole('button', { name: 'Save' })`,
  ),
  one(
    'a missing word, with exact',
    '<p>Order placed today</p>',
    `getByText('Order placed', { exact: true })`,
    /all of it must match/,
    `getByText('Order placed today', { exact: true })`,
  ),
  one(
    'case, with exact',
    '<button>Sign in</button>',
    `getByRole('button', { name: 'Sign In', exact: true })`,
    /case matters/,
    `getByRole('button', { name: 'Sign in', exact: true })`,
  ),
  one(
    'case, in a pattern',
    '<h1>Welcome back</h1>',
    `getByText(/welcome back/)`,
    /without the i flag/,
    `getByText('Welcome back')`,
  ),
  one(
    'white space',
    '<label>Post code <input></label>',
    `getByLabel('Postcode')`,
    /white space/,
    `getByLabel('Post code')`,
  ),
  one(
    'a name that is not the text',
    '<button aria-label="Dismiss">Later</button>',
    `getByRole('button', { name: 'Later' })`,
    /is named "Dismiss"/,
    `getByRole('button', { name: 'Dismiss' })`,
  ),

  one(
    'another role',
    '<a href=#>Pay</a><button>Help</button>',
    PAY,
    /"Pay" is a link, not a button/,
    `getByRole('link', { name: 'Pay' })`,
  ),
  one('no role', '<div onclick="">Pay</div>', PAY, /<div>, which has no role/, `getByText('Pay')`),
  one('a tag for a role', '<input>', `getByRole('input')`, /a textbox, not an input/, `getByRole('textbox')`),
  one(
    'a placeholder for a label',
    '<input placeholder="Email">',
    `getByLabel('Email')`,
    /placeholder, not its label/,
    `getByPlaceholder('Email')`,
  ),
  one(
    'a label for a placeholder',
    '<label>Email <input></label>',
    `getByPlaceholder('Email')`,
    /label, not its placeholder/,
    `getByLabel('Email')`,
  ),
  one(
    'another test id attribute',
    '<button data-qa="pay">Go</button>',
    `getByTestId('pay')`,
    /data-qa attribute[^]*reads data-testid/,
    `locator('[data-qa="pay"]')`,
  ),
  one(
    'a state that does not hold',
    '<label><input type=checkbox> Gift</label>',
    `getByRole('checkbox', { name: 'Gift', checked: true })`,
    /is not checked/,
    `getByRole('checkbox', { name: 'Gift' })`,
  ),
  one(
    'another level',
    '<h2>Cart</h2>',
    `getByRole('heading', { name: 'Cart', level: 1 })`,
    /at level 2/,
    `getByRole('heading', { name: 'Cart', level: 2 })`,
  ),

  {
    ...one(
      'a wrong filter',
      ROWS,
      `getByRole('row').filter({ hasText: 'Alan Turnig' }).getByRole('button')`,
      /"Alan Turing", not "Alan Turnig"/,
      `getByRole('row').filter({ hasText: 'Alan Turing' }).getByRole('button')`,
    ),
    counts: [2, 0, 0],
  },
  one(
    'a typo inside has',
    ROWS,
    `getByRole('row').filter({ has: getByText('Ada Lovlace') })`,
    /"Ada Lovelace"/,
    `getByRole('row').filter({ has: getByText('Ada Lovelace') })`,
  ),
  one(
    'a wrong scope',
    '<nav><a href=#>Home</a></nav><form aria-label=Card><button>Pay</button></form>',
    `getByRole('navigation').${PAY}`,
    /is in the form "Card", not inside the navigation/,
    PAY,
  ),
  one(
    'a scope that is not there',
    '<button>Pay</button>',
    `getByRole('dialog').${PAY}`,
    /no dialog, but the rest/,
    PAY,
  ),
  one(
    'a scope that is too narrow',
    ROWS,
    `getByText('Alan Turing').getByRole('button')`,
    /next to/,
    `getByRole('row', { name: 'Alan Turing' }).getByRole('button', { name: 'Edit' })`,
  ),
  one(
    'two mistakes',
    ROWS,
    `getByRole('row', { name: 'Alan Turnig' }).getByRole('link', { name: 'Edit' })`,
    /Turnig[^]*a button, not a link/,
    `getByRole('row', { name: 'Alan Turing' }).getByRole('button', { name: 'Edit' })`,
  ),
  one(
    'nth out of range',
    ROWS,
    `getByRole('button').nth(2)`,
    /only 2 matches.*counts from 0/,
    `getByRole('button').last()`,
  ),

  one(
    'a mistyped id',
    '<form id="checkout"><button>Pay</button></form>',
    `locator('#chekout button')`,
    /The id is "checkout"/,
    `locator('#checkout button')`,
  ),
  one('a class for an id', '<button id="pay">Go</button>', `locator('.pay')`, /an id, not a class/, `locator('#pay')`),
  one(
    'a mistyped attribute value',
    '<input name="user_email">',
    `locator('input[name="user-email"]')`,
    /"user_email"/,
    `locator('input[name="user_email"]')`,
  ),
  one(
    'a grandchild for a child',
    '<form><p><button>Pay</button></p></form>',
    `locator('form > button')`,
    /not its direct child/,
    `locator('form button')`,
  ),
  one(
    'a typo in XPath',
    '<button id="checkout">Pay</button>',
    `locator('//button[@id="chekout"]')`,
    /"checkout"/,
    `locator('//button[@id="checkout"]')`,
  ),

  one(
    'display: none on an ancestor',
    '<div id="menu" style="display: none"><p><button>Pay</button></div>',
    PAY,
    /hidden.*ancestor <div id="menu"> has display: none/,
  ),
  one(
    'visibility on an ancestor',
    '<div class="tray" style="visibility: hidden"><p><b>Pay</b></div>',
    `getByText('Pay').click()`,
    /ancestor <div class="tray"> has visibility: hidden/,
  ),
  one(
    'a closed <details>',
    '<details><summary>More</summary><input id="code"></details>',
    `locator('#code').fill('x')`,
    /closed <details>, which a click on "More" opens/,
    `await page.getByText('More').click();`,
  ),
  one('a closed <dialog>', '<dialog><button>Pay</button></dialog>', PAY, /inside a closed <dialog>/),
  one('aria-hidden', '<main aria-hidden="true"><button>Pay</button></main>', PAY, /<main> has aria-hidden/),
  one('no size', '<div id="bar"></div>', `locator('#bar').click()`, /no size/),
  one('inert', '<div id="app" inert><button>Pay</button></div>', `getByText('Pay').click()`, /<div id="app"> is inert/),
  one(
    'a hidden first match',
    '<p hidden>Pay</p><p>Pay</p>',
    `getByText('Pay').first().click()`,
    /hidden attribute/,
    `getByText('Pay').visible()`,
  ),
  one(
    'a checkbox behind its label',
    '<label><input type=checkbox id=gift hidden>Gift wrap</label>',
    `locator('#gift').check()`,
    /is hidden/,
    `getByText('Gift wrap')`,
  ),

  one(
    'in a frame',
    '<iframe title="Login" src="{{other}}/frame"></iframe>',
    `getByRole('button', { name: 'Sign in' })`,
    /frame/,
    `getByTitle('Login').contentFrame().getByRole('button', { name: 'Sign in' })`,
  ),
  one(
    'in a frame, under another name',
    '<button>Sign up</button><iframe id="login" src="/frame"></iframe>',
    `getByRole('button', { name: 'Log in' })`,
    /named "Sign in"/,
    `locator('#login').contentFrame().getByRole('button', { name: 'Sign in' })`,
  ),

  one(
    'covered',
    '<button>Pay</button><div class="cookies" style="position: fixed; inset: 0"><p style="margin: 0; height: 99px">We use cookies</p><button>Accept</button></div>',
    `${PAY}.click()`,
    /covered by <div class="cookies">.*the button "Accept"/,
  ),
  one(
    'behind a modal dialog',
    '<button>Pay</button><dialog aria-label="Offer">Hi</dialog><script>document.querySelector("dialog").showModal()</script>',
    `${PAY}.click()`,
    /covered by the dialog "Offer"/,
  ),
  one('below the fold', '<p style="height: 3000px"></p><button>Pay</button>', `${PAY}.click()`, /cannot be told/),
  one('disabled', '<button disabled>Pay</button>', `${PAY}.click()`, /is disabled: it has the disabled attribute/),
  one(
    'disabled by a fieldset',
    '<fieldset disabled><legend>Card</legend><button>Pay</button></fieldset>',
    `${PAY}.click()`,
    /disabled fieldset "Card"/,
  ),
  one('read-only', '<input aria-label="Total" readonly>', `getByLabel('Total').fill('1')`, /read-only/),
  one(
    'not editable',
    '<div data-testid="email"><input></div>',
    `getByTestId('email').fill('a')`,
    /not a text field/,
    `getByTestId('email').getByRole('textbox')`,
  ),
  one('not checkable', '<button>Pay</button>', `${PAY}.check()`, /not a checkbox/),
  one(
    'still moving',
    '<style>@keyframes slide { to { margin-left: 600px } }</style><p id="bar" style="animation: slide 9s linear infinite"><button>Pay</button>',
    `${PAY}.click()`,
    /still moving: the animation "slide" is running on <p id="bar">/,
  ),

  one(
    'several matches, one exact',
    '<button>Pay later</button><button>Pay</button>',
    `${PAY}.click()`,
    /2 elements match/,
    `getByRole('button', { name: 'Pay', exact: true })`,
  ),
  one(
    'several matches, in rows',
    ROWS,
    `getByText('Edit').click()`,
    /2 elements match/,
    `getByRole('row', { name: 'Ada Lovelace' }).getByText('Edit')`,
  ),
  one(
    'several matches, one visible',
    '<b hidden>Pay</b><b>Pay</b>',
    `getByText('Pay').click()`,
    /Only 1 of them is visible/,
    `getByText('Pay').visible()`,
  ),
  one(
    'a password in a row',
    '<table><tr><td>Administrator<td><input type=password value=hunter2></table>',
    `getByRole('row', { name: 'Adminstrator' })`,
    /Administrator/,
    `getByRole('row', { name: 'Administrator' })`,
  ),
];
