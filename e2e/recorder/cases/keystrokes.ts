// Fields and editors on which a `fill` would not do what the person did.
import type { Case } from './case';

const AMOUNT = `getByRole('textbox', { name: 'Amount' })`;
const NOTE = `getByRole('textbox', { name: 'Note' })`;

/** `takeKeys` is the markup of the element that has the focus, out of sight, and `listen` feeds `edit` from it. */
const codeEditor = (takeKeys: string, listen: string) => `
  <div role=code style="position: relative; width: 400px; height: 80px; font: 20px monospace"
    onmousedown="caret = Math.min(text.length, Math.round((event.x - 8) / 12)); keys.focus(); return false"><div id=lines></div>${takeKeys}</div>
  <script>
    var text = 'let x', caret = 0;
    function edit(added, removed = 0) {
      text = text.slice(0, caret - removed) + added + text.slice(caret);
      caret += added.length - removed;
      lines.innerHTML = '<span>' + text + '</span>';
      deeds = [text];
    }
    edit('');
    keys.onkeydown = ({ key }) => key != 'Backspace' || (edit('', 1), false);
    ${listen}
  </script>`;

const CODE_EDITORS = {
  'a hidden text area': codeEditor(
    '<textarea id=keys style="position: absolute; top: 0; opacity: 0; z-index: -1"></textarea>',
    `keys.oninput = () => { edit(keys.value); keys.value = '' }`,
  ),
  'an EditContext': codeEditor(
    '<div id=keys style="position: absolute; top: 0; width: 1px; height: 20px"></div>',
    `keys.editContext = new EditContext(); keys.editContext.ontextupdate = event => edit(event.text)`,
  ),
};

export const KEYSTROKES: Case[] = [
  {
    name: 'keystrokes where the page edits on keydown, on keypress or after input, or works on keyup',
    html: `<input id=amount aria-label=Amount value=0.00 oninput="draw()"
        onkeydown="if (/^\\d$/.test(event.key)) { cents = cents * 10 + +event.key; draw(); return false }">
      <input aria-label=Code value=old onkeypress="this.setRangeText(event.key.toUpperCase(), this.selectionStart, this.selectionEnd, 'end'); return false">
      <input aria-label=Digits oninput="if (/\\D/.test(this.value)) this.value = this.oldValue; this.oldValue = this.value">
      <input aria-label=Filter onkeyup="found.textContent = this.value; deeds = [this.value]"><p id=found></p>
      <script>var cents = 0; draw = () => (amount.value = (cents / 100).toFixed(2))</script>`,
    async act(person) {
      await person.typeInto('#amount', '43');
      await person.press('Tab', 'a', 'b', 'ArrowLeft', 'c', 'Tab', '1', 'x', '2', 'Tab', 'h', 'i');
    },
    code: [
      `${AMOUNT}.click()`,
      `${AMOUNT}.pressSequentially('43')`,
      `getByRole('textbox', { name: 'Code' }).press('ControlOrMeta+a')`,
      `getByRole('textbox', { name: 'Code' }).pressSequentially('ab')`,
      `getByRole('textbox', { name: 'Code' }).press('ArrowLeft')`,
      `getByRole('textbox', { name: 'Code' }).pressSequentially('c')`,
      `getByRole('textbox', { name: 'Digits' }).pressSequentially('1x2')`,
      `getByRole('textbox', { name: 'Filter' }).pressSequentially('hi')`,
    ],
  },
  {
    name: 'keystrokes follow the focus through the boxes of a code',
    html: `<form oninput="event.target.nextSibling?.focus()" onkeydown="if (event.key == 'Backspace') event.target.previousSibling.focus()"
      ><input aria-label=First><input><input><input></form>`,
    async act(person) {
      await person.typeInto('[aria-label]', '19');
      await person.press('Backspace', '2', '3', '4');
    },
    code: [
      `getByRole('textbox', { name: 'First' }).click()`,
      `keyboard.type('19')`,
      `keyboard.press('Backspace')`,
      `keyboard.type('234')`,
    ],
  },
  {
    name: 'keystrokes of a secret are one variable',
    html: `<input type=password aria-label=PIN onkeydown="this.value = event.key.length > 1 ? this.value.slice(0, -1) : this.value + event.key; return false">`,
    async act(person) {
      await person.typeInto('input', '739');
      await person.press('Backspace', '1', '5');
    },
    code: [`getByRole('textbox', { name: 'PIN' }).pressSequentially(process.env.PIN_PASSWORD)`],
  },
  {
    name: 'keystrokes in rich text, around a button, a paste and a selection',
    html: `<button onmousedown="return false" onclick="document.execCommand('bold')">Bold</button>
      <div role=textbox aria-label=Note contenteditable style="height: 80px; font: 20px monospace" oninput="deeds = [this.innerHTML]"></div>`,
    async act(person) {
      await person.typeInto('div', 'Hi');
      await person.click('button');
      await person.type('thé\n');
      await person.drag(['[role]', { x: 1, y: 10 }], ['[role]', { x: 24, y: 10 }]);
      await person.press('Control+c', 'Control+i');
      await person.click(['[role]', { x: 12, y: 10 }]);
      await person.press('Control+Shift+V');
    },
    code: [
      `${NOTE}.click()`,
      `keyboard.type('Hi')`,
      `getByRole('button', { name: 'Bold' }).click()`,
      `${NOTE}.pressSequentially('thé')`,
      `${NOTE}.press('Enter')`,
      `${NOTE}.dragTo(page.${NOTE}, { sourcePosition: { x: 1, y: 10 }, targetPosition: { x: 24, y: 10 }, steps: 10 })`,
      `${NOTE}.press('Control+i')`,
      `${NOTE}.click({ position: { x: 12, y: 10 } })`,
      `keyboard.insertText('Hi')`,
    ],
  },
  ...Object.entries(CODE_EDITORS).map(([kind, html]): Case => ({
    name: `keystrokes in a code editor with ${kind}`,
    html,
    async act(person) {
      await person.typeInto(['[role=code]', { x: 48, y: 10 }], 'ab');
      await person.press('Backspace');
      await person.send('text', { text: '日本' });
    },
    code: [
      `getByRole('code').click({ position: { x: 48, y: 10 } })`,
      `keyboard.type('ab')`,
      `keyboard.press('Backspace')`,
      `keyboard.insertText('日本')`,
    ],
  })),
  {
    name: 'keystrokes wait for the suggestion that Enter takes',
    html: `<div role=textbox aria-label=Note contenteditable aria-activedescendant=ada onkeydown="event.key == 'Enter' && did(ada.hidden)"
      oninput="setTimeout(() => (ada.hidden = false), 200)"></div><p id=ada role=option hidden>Ada</p>`,
    async act(person) {
      await person.typeInto('div', '@');
      await person.see('#ada');
      await person.press('Enter');
    },
    code: [
      `${NOTE}.click()`,
      `keyboard.type('@')`,
      `getByRole('option', { name: 'Ada' }).waitFor()`,
      `${NOTE}.press('Enter')`,
    ],
  },
  {
    name: 'a Tab stays where the page makes something of it',
    html: `<input aria-label=City onkeydown="if (event.key == 'Tab') this.value += 'lo'">
      <input aria-label=Street onchange="save.disabled = false"><input aria-label=Flat><button id=save disabled onclick="did(1)">Save</button>`,
    async act(person) {
      await person.typeInto('[aria-label=City]', 'Os');
      await person.press('Tab', 'a', 'Tab');
      await person.click('button');
    },
    code: [
      `getByRole('textbox', { name: 'City' }).fill('Os')`,
      `getByRole('textbox', { name: 'City' }).press('Tab')`,
      `getByRole('textbox', { name: 'Street' }).fill('a')`,
      `getByRole('textbox', { name: 'Street' }).press('Tab')`,
      `getByRole('button', { name: 'Save' }).click()`,
    ],
  },
];
