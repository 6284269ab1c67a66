// Dialogs, frames, navigation and tabs, and the console in the middle of a recording.
import type { Case } from './case';

export const SURROUNDINGS: Case[] = [
  {
    name: 'dialogs',
    html: `<button id=a onclick="did(confirm('Sure?'))">Delete</button><button id=b onclick="did(prompt('Name?'))">Rename</button>`,
    async act(person) {
      await person.click('#a');
      await person.answer({ accept: false });
      await person.click('#b');
      await person.answer({ text: 'Ada' });
    },
    code: [
      `once('dialog', dialog => dialog.dismiss())`,
      `getByRole('button', { name: 'Delete' }).click()`,
      `once('dialog', dialog => dialog.accept('Ada'))`,
      `getByRole('button', { name: 'Rename' }).click()`,
    ],
  },
  {
    name: 'dialogs from a box and from a press',
    html: `<input type=checkbox aria-label=Public onchange="did(confirm('Sure?'))">
      <button onmousedown="did(confirm('Really?'))">Wipe</button>`,
    async act(person) {
      await person.click('input');
      await person.answer();
      await person.point('button');
      await person.send('mouseDown');
      await person.answer();
      await person.send('mouseUp');
    },
    code: [
      `once('dialog', dialog => dialog.accept())`,
      `getByRole('checkbox', { name: 'Public' }).check()`,
      `once('dialog', dialog => dialog.accept())`,
      `getByRole('button', { name: 'Wipe' }).click()`,
    ],
  },
  {
    name: 'a frame from another site, with a frame in it, that its own button removes',
    html: `<iframe title=Outer src="{{other}}/outer" style="width: 600px; height: 400px"></iframe>
      <script>onmessage = ({ data }) => { did(data); document.body.innerHTML = '<button>Paid</button>' }</script>`,
    async act(person) {
      await person.typeInto(`frameLocator('iframe').frameLocator('iframe').locator('input')`, '42');
      await person.click(`frameLocator('iframe').locator('button')`);
      await person.click('button');
    },
    code: [
      `getByTitle('Outer').contentFrame().getByTitle('Inner').contentFrame().getByRole('textbox', { name: 'Card' }).fill('42')`,
      `getByTitle('Outer').contentFrame().getByRole('button', { name: 'Pay' }).click()`,
      `getByRole('button', { name: 'Paid' }).click()`,
    ],
  },
  {
    name: 'links, an address and the history',
    html: `<a href="{{other}}/next">Away</a><b onmousedown="location = '/next'">Now</b>`,
    async act(person) {
      await person.click('a');
      await person.typeInto('input', 'x');
      await person.browse('back');
      await person.point('b');
      await person.send('mouseDown');
      await person.see('input');
      await person.send('mouseUp');
      await person.typeInto('input', 'y');
      await person.browse('open', { address: await person.console.value(`new URL('/inner', page.url()).href`) });
      await person.typeInto('[aria-label=Card]', 'z');
    },
    code: [
      `getByRole('link', { name: 'Away' }).click()`,
      `getByRole('textbox', { name: 'Word' }).fill('x')`,
      `goBack()`,
      `getByText('Now').click()`,
      `getByRole('textbox', { name: 'Word' }).fill('y')`,
      `goto('/inner')`,
      `getByRole('textbox', { name: 'Card' }).fill('z')`,
    ],
  },
  {
    name: 'a new tab',
    html: `<a href=/next target=_blank>Open</a><button onclick="did('back')">Here</button>`,
    async act(person) {
      await person.click('a');
      const tab = await person.switchTo(1);
      await person.typeInto(`context.pages()[1].locator('input')`, 'x');
      await person.browse('closeTab', { tab });
      await person.click(`context.pages()[0].locator('button')`);
    },
    code: [
      `const page2Promise = page.waitForEvent('popup')`,
      `getByRole('link', { name: 'Open' }).click()`,
      `const page2 = await page2Promise`,
      `page2.getByRole('textbox', { name: 'Word' }).fill('x')`,
      `page2.close()`,
      `getByRole('button', { name: 'Here' }).click()`,
    ],
  },
];

export const SURROUNDING_FILES = {
  '/outer': `<iframe title=Inner src="{{origin}}/inner"></iframe><button onclick="parent.postMessage('paid', '*')">Pay</button>`,
  '/inner': '<input aria-label=Card>',
  '/next': '<input aria-label=Word>',
};
