// The cases of causes.test.ts that need only a page and an entry.

export interface CauseCase {
  cause: string;
  html: string;
  /** Runs on the page, and fails. */
  entry: string;
  /** The first reason. */
  first: RegExp;
  /** Something that another reason says. */
  also?: RegExp;
  /** Something that no reason may say. */
  never?: RegExp;
  /** The code of each suggestion. There are none by default. */
  fixes?: string[];
  /** Must pass after the entry of the first suggestion has been run on a fresh page. */
  afterFix?: string;
}

/** The options of the call that fails. Nothing in a page depends on how long that takes. */
export const SOON = '{ timeout: 200 }';

const button = (name: string) => `page.getByRole('button', { name: '${name}' })`;
const SAVE = `await ${button('Save')}.click();`;
const SEE_SAVED = `await expect(page.getByText('Customer saved')).toBeVisible(${SOON});`;
const saving = (script: string) => `<button onclick="${script}">Save</button>`;

/** Whatever is clicked, the page's analytics fail. */
const NOISE = `<div role="alert">Your trial ends in 12 days.</div><img src="/missing.png"><script>
  fetch('/analytics/collect');
  addEventListener('click', () => fetch('/analytics/collect', { method: 'POST' }));
  window.chatWidget.boot();
</script>`;

const NAMES = ['Ada Lovelace', 'Alan Turing', 'Grace Hopper'];
const table = (names = NAMES) =>
  `<table><thead><tr><th>Name<th></thead><tbody>${names
    .map(
      name =>
        `<tr class="person"><td><a href="#">${name}</a><td><button onclick="this.closest('tr').remove()">Delete</button>`,
    )
    .join('')}</table>`;
const PAGER = '<nav class="pagination"><a href="#" aria-current="page">1</a> <a href="#">2</a> <a href="#">3</a></nav>';

const VIRTUAL_LIST = `<div id="list" style="height: 200px; overflow: auto"><div id="room" style="height: 20000px; position: relative"></div></div>
<script>
  const draw = () => {
    const first = Math.floor(list.scrollTop / 20);
    room.innerHTML = Array.from({ length: 12 }, (_, index) => first + index)
      .map(row => '<div style="position: absolute; height: 20px; top: ' + row * 20 + 'px">Invoice ' + (1000 + row) + '</div>')
      .join('');
  };
  list.onscroll = draw;
  draw();
</script>`;

const MENU = `<button aria-haspopup="menu" aria-expanded="false" aria-controls="menu"
  onclick="menu.hidden = !menu.hidden; this.ariaExpanded = !menu.hidden">More</button>
<div id="menu" role="menu" hidden><div role="menuitem" onclick="document.title = 'Exported'">Export</div></div>`;
const EXPORT = `await page.getByRole('menuitem', { name: 'Export' }).click(${SOON});`;

const TABS = `<div role="tablist"><button role="tab" aria-selected="true">Profile</button>
  <button role="tab" aria-selected="false">Billing</button></div><p>Ada, since 1843</p>`;

const COUNTRIES = `<label>Country <select><option>Germany<option value="fr">France<option disabled>Spain</select></label>`;
const choose = (option: string) => `await page.getByLabel('Country').selectOption(${option}, ${SOON});`;

const TOAST = `<style>.toast:not(.show) { display: none }</style><div id="toast" class="toast">Customer saved</div>
  ${saving(`toast.classList.add('show')`)}<button onclick="toast.classList.remove('show')">Dismiss</button>`;
/** What is hidden at once was only being set up. */
const LINGER = 'await page.waitForTimeout(100);';

export const CASES: CauseCase[] = [
  {
    cause: 'a request that broke off',
    html: saving(`fetch('/api/dropped', { method: 'POST' }).catch(() => (document.title = 'Over'))`),
    entry: `${SAVE} await expect(page).toHaveTitle('Over'); ${SEE_SAVED}`,
    first: /POST \/api\/dropped failed/,
  },
  {
    cause: 'a request that is pending, with its spinner',
    html: `<p id="form">Form</p>${saving(`fetch('/api/silent', { method: 'POST' }); document.getElementById('form').ariaBusy = true`)}`,
    entry: `${SAVE} ${SEE_SAVED}`,
    first: /POST \/api\/silent is still pending/,
    also: /still loading something: <p id="form"> has aria-busy/,
  },
  {
    cause: 'an uncaught error that leaves the page blank',
    html: `<main>${saving(`this.remove(); null.map()`)}</main>`,
    entry: `${SAVE} ${SAVE.replace('click()', `click(${SOON})`)}`,
    first: /uncaught error.*reading 'map'/,
    also: /The page is blank/,
  },
  {
    cause: 'a path with no base URL',
    html: '',
    entry: `await (await browser.newPage({ baseURL: '' })).goto('/cart')`,
    first: /URL is not complete.*base URL/,
    never: /blank/,
  },
  {
    cause: 'a document that is a 404',
    html: '',
    entry: `await page.goto('/nowhere'); ${SEE_SAVED}`,
    first: /GET \/nowhere answered 404/,
  },
  {
    cause: 'a redirect to a page with a log-in form',
    html: '',
    entry: `await page.goto('/private'); ${SEE_SAVED}`,
    first: /\/private was redirected to the log-in page \/welcome/,
  },
  {
    cause: 'a 401 challenge',
    html: '',
    entry: `await page.goto('/guarded'); ${SEE_SAVED}`,
    first: /401 and asks for authentication/,
  },

  {
    cause: 'a form that the browser refuses',
    html: '<form><label>Email <input required></label><button>Save</button></form>',
    entry: `${SAVE} ${SEE_SAVED}`,
    first: /^The browser refused to submit the form: the textbox "Email" says ".+"/,
  },
  {
    cause: 'a form that a script checks as it is filled was not refused',
    html: '<form oninput="this.checkValidity()"><input aria-label="Name"><input required></form>',
    entry: `await page.getByLabel('Name').fill('Ada'); ${SEE_SAVED}`,
    first: /^There is no element/,
    never: /refused/,
  },
  {
    cause: "a field's message, by ARIA",
    html: `<input id="mail" aria-label="Email" aria-describedby="note"><p id="note"></p>
      ${saving(`mail.ariaInvalid = true; note.textContent = 'Enter a whole address'`)}`,
    entry: `${SAVE} ${SEE_SAVED}`,
    first: /^The textbox "Email" has the error "Enter a whole address"\. It appeared/,
  },
  {
    cause: "a field's message, by its class",
    html: `${NOISE}<form><div id="field" class="field"><label>Code <input></label></div><input aria-label="Note"></form>
      ${saving(`field.classList.add('has-error'); field.insertAdjacentHTML('beforeend', '<b class=invalid-feedback>Too short</b>')`)}`,
    entry: `${SAVE} ${SEE_SAVED}`,
    first: /^The textbox "Code" has the error "Too short"/,
    never: /trial/,
  },
  {
    cause: 'a question that nobody has answered',
    html: `${saving(`document.querySelector('dialog').showModal()`)}<dialog>Overwrite it? <button>Yes</button></dialog>`,
    entry: `${SAVE} ${SEE_SAVED}`,
    first: /a dialog that says "Overwrite it\? Yes"/,
  },

  {
    cause: 'a toast that was hidden by its class',
    html: TOAST,
    entry: `${SAVE} ${LINGER} await ${button('Dismiss')}.click(); ${SEE_SAVED}`,
    first: /^The text "Customer saved" was there, and has gone\. It went .* after .*Dismiss/,
  },
  {
    cause: 'a toast that was never shown has not gone',
    html: TOAST,
    entry: `${LINGER} await ${button('Dismiss')}.click(); ${SEE_SAVED}`,
    first: /is hidden/,
    never: /gone/,
  },
  {
    cause: 'a text that the element had and lost',
    html: `<p id="state" role="status">Draft saved</p>${saving(`state.firstChild.data = 'Edited'`)}`,
    entry: `${SAVE} await expect(page.getByRole('status')).toHaveText('Draft saved', ${SOON});`,
    first: /^The text "Draft saved" was there, and has gone/,
  },
  {
    cause: 'a row that was deleted',
    html: table(),
    entry: `const remove = page.getByRole('row', { name: 'Alan Turing' }).getByRole('button');
      await remove.click(); await remove.click(${SOON});`,
    first: /^The button inside the row named "Alan Turing" was there, and has gone/,
  },
  {
    cause: 'a field that went with its form, which had a password',
    html: `<form id="form"><label for="key">Key</label><input id="key" type="password" value="hunter2"></form>
      ${saving(`document.forms[0].remove()`)}`,
    entry: `${SAVE} await page.getByLabel('Key').fill('a', ${SOON});`,
    first: /^The element with the label "Key" was there, and has gone/,
    never: /hunter2/,
  },
  {
    cause: 'a toast that went long before a clock stopped ticking',
    html: `<div><p id="toast">Customer saved</p></div><p id="clock">0</p>${saving('toast.remove()')}`,
    entry: `${SAVE}
      await page.evaluate(async () => { for (let tick = 0; tick < 300; tick++) clock.textContent = await new Promise(resolve => setTimeout(resolve, 0, tick)); });
      ${SEE_SAVED}`,
    first: /was there, and has gone/,
  },
  {
    cause: 'a text that came after the timeout',
    html: '<p id="state"></p>',
    entry: `try { ${SEE_SAVED} } finally { await page.evaluate(() => { state.textContent = 'Customer saved'; }); }`,
    first: /^It came just after the timeout/,
  },
  {
    cause: 'a popup',
    html: `<button onclick="window.open('/welcome')">Save</button>`,
    entry: `const popup = page.waitForEvent('popup'); ${SAVE} await (await popup).waitForLoadState();
      await page.getByLabel('Password').fill('a', ${SOON});`,
    first: /^It is in another tab: the popup/,
  },

  {
    cause: 'a list that draws only some rows',
    html: VIRTUAL_LIST,
    entry: `await page.getByText('Invoice 1700').click(${SOON});`,
    first: /^The list draws only 12 of about 1000 rows/,
  },
  {
    cause: 'a row that was scrolled away has not gone',
    html: VIRTUAL_LIST,
    entry: `await page.evaluate(() => { list.scrollTop = 4000; }); await page.getByText('Invoice 1200').waitFor();
      await page.getByText('Invoice 1001').click(${SOON});`,
    first: /^The list draws only/,
  },
  {
    cause: 'a grid that says how many rows it has',
    html: `<div role="grid" aria-rowcount="500" style="height: 30px; overflow: auto">${NAMES.map(
      name => `<div role="row"><div role="gridcell">${name}</div></div>`,
    ).join('')}</div>`,
    entry: `await expect(page.getByRole('row')).toHaveCount(500, ${SOON});`,
    first: /^The grid draws only 3 of its 500 rows/,
  },
  {
    cause: 'more pages',
    html: table() + PAGER,
    entry: `await page.getByRole('link', { name: 'Radia Perlman' }).click(${SOON});`,
    first: /shows page 1 of 3/,
  },
  {
    cause: 'a Next button',
    html: `<ul>${NAMES.map(name => `<li>${name}`).join('')}</ul><p><button disabled>Previous</button><button>Next</button>`,
    entry: `await page.getByRole('listitem').filter({ hasText: 'Radia' }).click(${SOON});`,
    first: /more pages, which the button "Next" leads to/,
  },
  {
    cause: 'a message is on no other page, in no tab, and no typo for a heading',
    html: `<h1>Customers</h1><p>Customer not saved</p>${TABS}${table()}${PAGER}`,
    entry: SEE_SAVED,
    first: /^There is no element|"Customer not saved"/,
    never: /pages|opened|"Customers"/,
  },

  {
    cause: 'a closed menu',
    html: MENU,
    entry: EXPORT,
    first: /^The menuitem "Export" is in a menu that is closed, which the button "More" opens/,
    fixes: [`await ${button('More')}.click();`],
    afterFix: `await expect(page).toHaveTitle('Exported')`,
  },
  {
    cause: 'a closed menu in a closed section, which one click does not open',
    html: `<details><summary>Tools</summary>${MENU}</details>`,
    entry: EXPORT,
    first: /is in the section "Tools"/,
  },
  {
    cause: 'a tab that is not selected',
    html: `<div role="tablist"><button role="tab" aria-selected="false" id="tab" onclick="panel.hidden = false">Billing</button></div>
      <div id="panel" role="tabpanel" aria-labelledby="tab" hidden>No invoices</div>`,
    entry: `await expect(page.getByText('No invoices')).toBeVisible(${SOON});`,
    first: /is in the tab "Billing", which is not selected/,
    fixes: [`await page.getByRole('tab', { name: 'Billing' }).click();`],
    afterFix: '',
  },
  {
    cause: 'a menu that draws its items when it is opened, beside a button of that name',
    html: '<button aria-haspopup="menu">More</button><button>Export</button>',
    entry: EXPORT,
    first: /the menu of the button "More" is closed/,
  },
  {
    cause: 'a tab that draws its content when it is selected',
    html: TABS,
    entry: `await page.getByLabel('Card number').fill('1', ${SOON});`,
    first: /the tab "Billing" is not selected/,
  },
  {
    cause: 'an option of a <select> that is clicked',
    html: COUNTRIES,
    entry: `await page.getByRole('option', { name: 'France' }).click(${SOON});`,
    first: /closed list of the combobox "Country", which is set with selectOption/,
  },

  {
    cause: 'no such option',
    html: COUNTRIES,
    entry: choose(`'Frnce'`),
    first: /^There is no option "Frnce"\. The <select> has "France", "Germany" and "Spain" \(disabled\)\.$/,
  },
  { cause: 'a disabled option', html: COUNTRIES, entry: choose(`'Spain'`), first: /^The option "Spain" is disabled/ },
  {
    cause: 'a label for a value',
    html: COUNTRIES,
    entry: choose(`{ value: 'France' }`),
    first: /no option with the value "France"\. The <select> has "France" \(value "fr"\)/,
  },
  {
    cause: 'options that did not load',
    html: `<label>Country <select><option value="">Choose</select></label>
      ${saving(`fetch('/api/customers').then(() => (document.title = 'Over'))`)}`,
    entry: `${SAVE} await expect(page).toHaveTitle('Over'); ${choose(`'France'`)}`,
    first: /answered 500/,
    also: /has no options/,
  },
  {
    cause: 'a count that includes the header',
    html: table(),
    entry: `await expect(page.getByRole('row')).toHaveCount(3, ${SOON});`,
    first: /^4 rows match, because 1 is the header\.$/,
  },
  {
    cause: 'a text that is split across elements',
    html: '<p><span>Total:</span><b>$12</b></p>',
    entry: `await expect(page.getByText('Total: $12')).toBeVisible(${SOON});`,
    first: /split across elements, as "Total:" and "\$12"/,
  },
  {
    cause: 'an invisible mark in a name',
    html: '<a href="#">Ada&lrm; Lovelace</a>',
    entry: `await page.getByRole('link', { name: 'Ada Lovelace' }).click(${SOON});`,
    first: /invisible mark in it: "Ada\\u200e Lovelace"/,
    fixes: [`page.getByRole('link', { name: 'Ada\u200e Lovelace' })`],
  },
  {
    cause: 'an invisible mark in an expected text',
    html: '<h1>&#x2068;Ada&#x2069; is here</h1>',
    entry: `await expect(page.getByRole('heading')).toHaveText('Ada is here', ${SOON});`,
    first: /"\\u2068Ada\\u2069 is here"/,
  },
  {
    cause: 'a response that nearly matches',
    html: saving(`fetch('/api/orders?page=2').then(() => (document.title = 'Over'))`),
    entry: `${SAVE} await expect(page).toHaveTitle('Over'); await page.waitForResponse('**/api/orders', ${SOON});`,
    first: /\/api\/orders\?page=2/,
  },
  {
    cause: 'a URL that nearly matches',
    html: '',
    entry: `await page.goto('/welcome?tab=1'); await page.waitForURL('**/welcome', ${SOON});`,
    first: /\/welcome\?tab=1, which does not match/,
  },

  {
    cause: 'a typo comes before noise, pages and tabs',
    html: `${NOISE}${TABS}<button>Save</button><button onclick="document.title = 'New'">New customer</button>${table()}${PAGER}`,
    entry: `${SAVE} await ${button('New costumer')}.click(${SOON});`,
    first: /^The button is named "New customer", not "New costumer"/,
    never: /analytics|trial|chatWidget|pages|opened/,
    fixes: [button('New customer')],
    afterFix: `await expect(page).toHaveTitle('New')`,
  },
  {
    cause: 'another number is no typo, so the request comes first',
    html: `<p>Order 13</p>${saving(`fetch('/api/customers').then(() => (document.title = 'Over'))`)}`,
    entry: `${SAVE} await expect(page).toHaveTitle('Over'); await page.getByText('Order 12').click(${SOON});`,
    first: /answered 500/,
  },
  {
    cause: 'a fix in a loop in a helper keeps the entry',
    html: '<input aria-label="Search orders" oninput="document.title += this.value">',
    entry: `async function search(...words) {
        for (const word of words) await page.getByLabel('Serach orders').fill(word, ${SOON});
      }
      await search('a', 'b');`,
    first: /"Search orders", not "Serach orders"/,
    fixes: [`page.getByLabel('Search orders')`],
    afterFix: `await expect(page).toHaveTitle('ab')`,
  },
  {
    cause: "a count's fix keeps all the matches",
    html: table(),
    entry: `await expect(page.locator('.persn')).toHaveCount(3, ${SOON});`,
    first: /The class is "person"/,
    fixes: [`page.locator('.person')`],
    afterFix: '',
  },
  {
    cause: 'a fix that would give the wrong count is not offered',
    html: table(),
    entry: `await expect(page.locator('.persn')).toHaveCount(2, ${SOON});`,
    first: /The class is "person"/,
  },
  {
    cause: 'a fix to a button that is disabled is not offered',
    html: '<button disabled>Publish</button>',
    entry: `await ${button('Pubilsh')}.click(${SOON});`,
    first: /named "Publish"/,
    also: /is disabled/,
  },
  {
    cause: 'of several matches, only the one with the very name is offered',
    html: '<label>Contact name: <input></label><label>Name: <input></label>',
    entry: `await page.getByLabel('name').fill('a');`,
    first: /^2 elements match/,
    fixes: [`page.getByLabel('Name:', { exact: true })`],
    afterFix: `await expect(page.getByRole('textbox').last()).toHaveValue('a')`,
  },
];
