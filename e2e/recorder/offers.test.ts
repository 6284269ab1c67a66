// After a step, the recorder offers assertions about what changed, and each of them holds.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { makeFolder, startServer, startSite } from '../server/harness';
import { offersAfter } from './draft';
import { Person } from './person';

interface Change {
  name: string;
  html: string;
  /** What the button does. */
  script: string;
  offers: string[];
}

const CHANGES: Change[] = [
  {
    name: 'a message comes before a heading and a count, and what is drawn again as it was is no news',
    html: '<main><h1>Shop</h1><p>Welcome</p></main><span data-testid=count>0</span><p role=status></p>',
    script: `$('main').innerHTML += '<h2>Your cart</h2>'; $('span').textContent = 1; $('[role]').innerHTML = '<b>Added</b> a hat'`,
    offers: [
      `getByRole('status')).toHaveText('Added a hat')`,
      `getByRole('heading', { name: 'Your cart' })).toBeVisible()`,
      `getByTestId('count')).toHaveText('1')`,
    ],
  },
  {
    name: 'dialogs that open and close',
    html: '<dialog open aria-label=Cookies style="top: 200px">Yes?</dialog><dialog aria-label=Survey></dialog>',
    script: `$('dialog').remove(); $('dialog').show()`,
    offers: [
      `getByRole('dialog', { name: 'Survey' })).toBeVisible()`,
      `getByRole('dialog', { name: 'Cookies' })).toBeHidden()`,
    ],
  },
  {
    name: 'values and boxes',
    html: '<input aria-label=City><input type=checkbox aria-label=Gift checked><input aria-label=Same value=kept>',
    script: `$('input').value = 'Oslo'; $('[type]').checked = false`,
    offers: [
      `getByRole('checkbox', { name: 'Gift' })).not.toBeChecked()`,
      `getByRole('textbox', { name: 'City' })).toHaveValue('Oslo')`,
    ],
  },
  {
    name: 'times and random numbers are left out',
    html: '<p role=alert></p><main></main>',
    script: `$('p').textContent = 'Saved at 10:42:07'; $('main').innerHTML = '<h1>Order #48213</h1><p>9f8e7d6c5b4a<p>2031-03-04<p>Total $12.50'`,
    offers: [
      `getByRole('alert')).toContainText('Saved at')`,
      `getByRole('heading', { name: 'Order' })).toBeVisible()`,
      `getByText('Total $12.50')).toBeVisible()`,
    ],
  },
  {
    name: 'a password is left out',
    html: '<input type=password aria-label=Password><p role=alert></p><h1>Log in</h1>',
    script: `$('p').textContent = ($('input').value = 'hunter two') + ' is weak'; $('h1').textContent = 'Try again'`,
    offers: [`getByRole('heading', { name: 'Try again' })).toBeVisible()`],
  },
  {
    name: 'a new document gives its address and its main heading',
    html: '',
    script: `location = '/thanks'`,
    offers: [`getByRole('heading', { name: 'Thanks' })).toBeVisible()`, `page).toHaveURL('/thanks')`],
  },
  {
    name: 'a page that a form has loaded gives its message, without the id of the record',
    html: '<form method=post action=/books></form>',
    script: `$('form').submit()`,
    offers: [
      `getByText('was added to the shelf.')).toBeVisible()`,
      `page).toHaveURL('/books')`,
      `getByRole('heading', { name: 'Books' })).toBeVisible()`,
    ],
  },
  {
    name: 'signs and ids are left out',
    html: '<main></main>',
    script: `$('main').innerHTML = '<p>&lt;<p>17<p>×<p>Ticket #17<p>Ada'`,
    offers: [`getByText('Ticket')).toBeVisible()`, `getByText('Ada')).toBeVisible()`],
  },
];

const pageOf = ({ html, script }: Pick<Change, 'html' | 'script'>) =>
  `<button>Go</button>${html}<script>$ = css => document.querySelector(css); $('button').onclick = () => { ${script} }</script>`;
const pages = Object.fromEntries(CHANGES.map((change, index) => [`/${index}`, pageOf(change)]));
const site = await startSite(
  { after },
  {
    ...pages,
    '/thanks': '<h2>Menu</h2><h1>Thanks</h1><p>Come again',
    '/books':
      '<h1>Books</h1><ul class=messages><li><a href=/books/12/edit>Book 12</a> was added to the shelf.</ul><p>Dune',
    '/toast': pageOf({
      html: '<main></main>',
      script: `$('main').innerHTML = '<p class=toast>Draft kept'; setTimeout(() => ($('main').innerHTML = '<h1>Drafts</h1>'), 1200)`,
    }),
  },
);
const { server } = await startServer({ after }, [], { cwd: await makeFolder({ after }) });

for (const [index, { name, offers }] of CHANGES.entries()) {
  test(name, async t => {
    const person = await Person.open(t, server.url, site.origin, `/${index}`);
    await person.record(async () => {
      await person.click('button');
      const codes = (await offersAfter(person, 'click', offers.length)).map(offer => offer.code);
      assert.deepEqual(
        codes.map(code => code.replace(/^await expect\((page\.)?|;$/g, '')),
        offers,
      );
      await person.console.run(codes.join('\n'));
    });
  });
}

test("a toast's offer stays after the toast has gone", async t => {
  const person = await Person.open(t, server.url, site.origin, '/toast');
  await person.record(async () => {
    await person.click('button');
    assert.deepEqual(
      (await offersAfter(person, 'click', 2)).map(offer => offer.code),
      [
        `await expect(page.getByText('Draft kept')).toBeVisible();`,
        `await expect(page.getByRole('heading', { name: 'Drafts' })).toBeVisible();`,
      ],
    );
  });
});
