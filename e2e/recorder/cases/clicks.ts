// Clicks, and the boxes that they check.
import type { Case } from './case';

export const CLICKS: Case[] = [
  {
    name: 'clicks of every kind',
    html: `<button onclick="did('click ' + event.shiftKey)" ondblclick="did('double')" oncontextmenu="did('menu'); return false"
      onauxclick="did('aux ' + event.button)"><b>Go</b></button>`,
    async act(person) {
      await person.click('b');
      await person.click('b', { count: 2 });
      await person.click('b', { button: 'right' });
      await person.click('b', { button: 'middle' });
      await person.click('b', { holding: 'Shift' });
    },
    code: [
      `getByRole('button', { name: 'Go' }).click()`,
      `getByRole('button', { name: 'Go' }).dblclick()`,
      `getByRole('button', { name: 'Go' }).click({ button: 'right' })`,
      `getByRole('button', { name: 'Go' }).click({ button: 'middle' })`,
      `getByRole('button', { name: 'Go' }).click({ modifiers: ['Shift'] })`,
    ],
  },
  {
    name: 'a locator is from before the click, and from before the first of two',
    html: `<button onclick="did(this.textContent = this.textContent == 'Play' ? 'Stop' : 'Play')">Play</button>
      <button id=b onpointerdown="event.preventDefault()" onclick="this.textContent = 'Busy'" ondblclick="did('double')">Idle</button>`,
    async act(person) {
      await person.click('button:first-of-type');
      await person.click('#b', { count: 2 });
    },
    code: [`getByRole('button', { name: 'Play' }).click()`, `getByRole('button', { name: 'Idle' }).dblclick()`],
  },
  {
    name: 'elements that vanish or are drawn again on the press',
    html: `<p><button id=a onpointerdown="did('again'); this.outerHTML = '<button>Done</button>'">Redraw</button></p>
      <p><button id=b onmousedown="did('gone'); this.remove()">Vanish</button></p>`,
    async act(person) {
      await person.click('#a');
      await person.click('#b');
    },
    code: [`getByRole('button', { name: 'Redraw' }).click()`, `getByRole('button', { name: 'Vanish' }).click()`],
  },
  {
    name: 'a click that a key makes is only the key, and one that a script makes is nothing',
    html: `<form onsubmit="did('sent'); return false"><input aria-label=Name><button onclick="other.click()">Send</button></form>
      <button id=other onclick="did('other')">Other</button>`,
    async act(person) {
      await person.typeInto('input', 'Al\n');
      await person.press('Tab', 'Enter', 'Space');
    },
    code: [
      `getByRole('textbox', { name: 'Name' }).fill('Al')`,
      `getByRole('textbox', { name: 'Name' }).press('Enter')`,
      `getByRole('button', { name: 'Send' }).press('Enter')`,
      `getByRole('button', { name: 'Send' }).press('Space')`,
    ],
  },
  {
    name: 'the point is kept on a canvas and a backdrop, and a disabled button gives nothing',
    html: `<button disabled>No</button><canvas style="display: block; border: 3px solid" onclick="did(event.offsetX + ',' + event.offsetY); shade.hidden = false"></canvas>
      <div id=shade hidden style="position: fixed; inset: 0" onclick="did(event.target.id)">
      <div id=box role=dialog style="position: absolute; inset: 30%">Sure?</div></div>`,
    async act(person) {
      await person.click('button');
      await person.click(['canvas', { x: 23, y: 43 }]);
      await person.click(['#shade', { x: 10, y: 600 }]);
    },
    code: [
      `locator('canvas').click({ position: { x: 20, y: 40 } })`,
      `locator('#shade').click({ position: { x: 10, y: 600 } })`,
    ],
  },
  {
    name: 'shapes in an SVG, with a name and without',
    html: `<svg width=900 height=600 ondblclick="did('double')" onclick="did(event.target.tagName)">
      <rect id=node x=40 y=40 width=120 height=30 /><text x=60 y=60 style="pointer-events: none">Start</text>
      <circle cx=300 cy=100 r=50 fill=none stroke=red stroke-width=10 /></svg>`,
    async act(person) {
      await person.click('rect', { count: 2 });
      await person.click(['svg', { x: 250, y: 100 }]);
    },
    code: [`locator('#node').dblclick()`, /\.click\(\{ position: \{ x: 250, y: 100 \} \}\)$/],
  },
  {
    name: 'boxes by mouse, label and keyboard',
    html: `<label><input type=checkbox id=gift> <span>Gift</span></label>
      <input type=radio name=size id=s><label for=s>Small</label><input type=radio name=size id=l><label for=l>Large</label>
      <button role=switch aria-checked=false onclick="did(this.ariaChecked = this.ariaChecked != 'true')">Dark</button>`,
    async act(person) {
      await person.click('span');
      await person.click('#gift');
      await person.press('Space');
      await person.click('[for=s]');
      await person.press('ArrowDown');
      await person.click('button');
    },
    code: [
      `getByRole('checkbox', { name: 'Gift' }).check()`,
      `getByRole('checkbox', { name: 'Gift' }).uncheck()`,
      `getByRole('checkbox', { name: 'Gift' }).check()`,
      `getByRole('radio', { name: 'Small' }).check()`,
      `getByRole('radio', { name: 'Large' }).check()`,
      `getByRole('switch', { name: 'Dark' }).check()`,
    ],
  },
  {
    name: 'boxes that `check` would fail on are clicked',
    html: `<input type=checkbox id=a hidden><label for=a>Hidden</label>
      <label id=clipped><input type=checkbox style="position: absolute; clip: rect(0 0 0 0)">Clipped</label>
      <input type=checkbox aria-label=Locked onclick="did('locked'); event.stopPropagation(); return false">
      <input type=checkbox aria-label=Done onchange="did('done'); this.remove()">`,
    async act(person) {
      for (const place of ['[for=a]', '#clipped', '[aria-label=Locked]', '[aria-label=Done]'])
        await person.click(place);
    },
    code: [
      `getByText('Hidden').click()`,
      `getByText('Clipped').click()`,
      `getByRole('checkbox', { name: 'Locked' }).click()`,
      `getByRole('checkbox', { name: 'Done' }).click()`,
    ],
  },
  {
    name: 'open shadow roots',
    html: `<x-form><template shadowrootmode=open><x-inner><template shadowrootmode=open>
      <input aria-label=City><label><input type=checkbox>Capital</label>
      <select aria-label=Size><option>Town<option>Village</select><button onclick="did('saved')"><slot></slot></button>
      </template>Save</x-inner></template></x-form>`,
    async act(person) {
      await person.typeInto('[aria-label=City]', 'Oslo');
      await person.click('label');
      await person.press('Tab', 'ArrowDown');
      await person.click('button');
    },
    code: [
      `getByRole('textbox', { name: 'City' }).fill('Oslo')`,
      `getByRole('checkbox', { name: 'Capital' }).check()`,
      `getByRole('combobox', { name: 'Size' }).selectOption({ label: 'Village' })`,
      `getByRole('button', { name: 'Save' }).click()`,
    ],
  },
  {
    name: 'a document that is written again',
    html: `<button onclick="document.open(); document.write('<button onclick=did(1)>Second</button>'); document.close()">First</button>`,
    async act(person) {
      await person.click(`getByText('First')`);
      await person.click(`getByText('Second')`);
    },
    code: [`getByRole('button', { name: 'First' }).click()`, `getByRole('button', { name: 'Second' }).click()`],
  },
];
