// Typing, keys, lists and files.
import type { Case } from './case';

export const FIELDS: Case[] = [
  {
    name: 'typing, mending and pasting are one fill',
    html: `<label for=a>Name</label><input id=a value=old onfocus="this.placeholder = 'x'"><textarea aria-label=Note></textarea>`,
    async act(person) {
      await person.click('label');
      await person.press('Control+a', 'Shift+A', 'x', 'Backspace', 'a', 'ArrowLeft', 'd', 'End', 'Home', 'Delete', 'é');
      await person.press('Control+a', 'Control+c', 'Shift');
      await person.typeInto('textarea', 'a\nb ');
      await person.press('Control+v');
      await person.send('text', { text: ' 日本' });
    },
    code: [
      `getByRole('textbox', { name: 'Name' }).fill('éda')`,
      `getByRole('textbox', { name: 'Note' }).fill('a\\nb éda 日本')`,
    ],
  },
  {
    name: "a field's locator does not use what is typed",
    html: `<div id=notes contenteditable>Draft</div><input oninput="this.ariaLabel = 'Search ' + this.value" aria-label=Search>`,
    async act(person) {
      await person.typeInto('div', '!\nb');
      await person.typeInto('input', 'hat');
    },
    code: [
      `locator('#notes').click()`,
      `keyboard.type('!')`,
      `keyboard.press('Enter')`,
      `keyboard.type('b')`,
      `getByRole('textbox', { name: 'Search' }).fill('hat')`,
    ],
  },
  {
    name: 'keys that the page takes over',
    html: `<textarea aria-label=Chat onkeydown="if (event.key == 'Enter') { did(this.value); this.value = ''; return false }"></textarea>
      <input aria-label=Tags onkeydown="if (event.key == ',') { did(this.value); this.value = ''; return false }">`,
    async act(person) {
      await person.typeInto('textarea', 'hi\n');
      await person.typeInto('[aria-label=Tags]', 'red,');
    },
    code: [
      `getByRole('textbox', { name: 'Chat' }).fill('hi')`,
      `getByRole('textbox', { name: 'Chat' }).press('Enter')`,
      `getByRole('textbox', { name: 'Tags' }).fill('red')`,
      `getByRole('textbox', { name: 'Tags' }).press(',')`,
    ],
  },
  {
    name: 'shortcuts, Escape, and arrows on widgets but not to scroll',
    html: `<input role=combobox aria-label=Fruit><div role=tab tabindex=0>One</div><div style="height: 3000px"></div>
      <script>onkeydown = ({ key, target }) => /^(k|\\?|Escape|ArrowRight)$/.test(key) || (key == 'ArrowDown' && target.role) ? did(key) : 0</script>`,
    async act(person) {
      await person.press('Control', 'Control+k', '?', 'ArrowUp');
      await person.click('input');
      await person.press('ArrowDown', 'Escape', 'Tab', 'ArrowRight');
    },
    code: [
      `keyboard.press('Control+k')`,
      `keyboard.press('?')`,
      `getByRole('combobox', { name: 'Fruit' }).click()`,
      `getByRole('combobox', { name: 'Fruit' }).press('ArrowDown')`,
      `getByRole('combobox', { name: 'Fruit' }).press('Escape')`,
      `getByRole('tab', { name: 'One' }).press('ArrowRight')`,
    ],
  },
  {
    name: 'sliders, numbers and dates are filled',
    html: `<input type=range aria-label=Volume max=4 value=0 style="width: 200px"><input type=number aria-label=Seats value=1>
      <input type=date aria-label=Day>`,
    async act(person) {
      await person.drag(['[type=range]', { x: 8, y: 8 }], '[type=range]');
      await person.press('ArrowRight');
      await person.click(['[type=number]', { x: 10, y: 10 }]);
      await person.press('ArrowUp', 'ArrowUp');
      await person.typeInto(['[type=date]', { x: 10, y: 10 }], '03032031');
    },
    code: [
      `getByRole('slider', { name: 'Volume' }).fill('3')`,
      `getByRole('spinbutton', { name: 'Seats' }).fill('3')`,
      `getByRole('textbox', { name: 'Day' }).fill('2031-03-03')`,
    ],
  },
  {
    name: 'lists by mouse and keyboard',
    html: `<select aria-label=Colour><option>Red<option>Green<option>Blue</select>
      <select aria-label=Twin><option>None<option value=a>Same<option value=b>Same</select>
      <select aria-label=Days multiple><option id=mon>Mon<option>Tue<option id=wed>Wed</select>`,
    async act(person) {
      await person.choose('[aria-label=Colour]', 'Blue');
      await person.press('Tab', 'ArrowDown', 'ArrowDown');
      await person.click('#mon');
      await person.click('#wed', { holding: 'Control' });
    },
    code: [
      `getByRole('combobox', { name: 'Colour' }).selectOption({ label: 'Blue' })`,
      `getByRole('combobox', { name: 'Twin' }).selectOption({ value: 'b' })`,
      `getByRole('listbox', { name: 'Days' }).selectOption([{ label: 'Mon' }, { label: 'Wed' }])`,
    ],
  },
  {
    name: 'a double click on an option',
    html: `<body style="margin: 680px 0"><select multiple size=12 aria-label=Available ondblclick="did(event.target.text); chosen.append(event.target)">
      <option>crime<option id=it>scifi</select><select multiple id=chosen aria-label=Chosen></select>`,
    async act(person) {
      await person.find('[aria-label=Available]');
      await person.click('#it', { count: 2 });
    },
    code: [`getByRole('listbox', { name: 'Available' }).hover()`, `getByRole('option', { name: 'scifi' }).dblclick()`],
  },
  {
    name: 'uploads through an input, a hidden one and one that is in no document',
    html: `<button id=first>First</button><input type=file aria-label=Sketch onchange="got(this)">
      <input type=file id=hid hidden onchange="got(this)"><button id=attach onclick="hid.click()">Attach</button>
      <button id=load onclick="Object.assign(document.createElement('input'), { type: 'file', onchange() { got(this) } }).click()">Load</button>
      <script>got = ({ files: [file] }) => did(file.name + file.size)</script>`,
    async act(person) {
      await person.click('#first');
      for (const [place, name] of Object.entries({ '[aria-label]': 'a', '#attach': 'b', '#load': 'c' })) {
        await person.click(place);
        await person.giveFile(`${name}.txt`, name);
      }
    },
    code: [
      `getByRole('button', { name: 'First' }).click()`,
      `getByRole('button', { name: 'Sketch' }).setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('a') })`,
      ...['Attach', 'Load'].flatMap(name => [
        /waitForEvent\('filechooser'\)/,
        `getByRole('button', { name: '${name}' }).click()`,
        /^const chooser\d? = await/,
        /^chooser\d?\.setFiles\(\{ name: '[bc]\.txt'/,
      ]),
    ],
  },
];
