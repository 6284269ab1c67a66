// Drags, and the moves with a button held that are none.
import type { Case } from './case';

const FOLLOWS_POINTER = `<script>
  function follow(item, onDrop) {
    item.onpointerdown = ({ clientX, clientY, pointerId }) => {
      item.setPointerCapture(pointerId);
      item.onpointermove = event => (item.style.translate = (event.clientX - clientX) + 'px ' + (event.clientY - clientY) + 'px');
      item.onpointerup = event => { item.onpointermove = null; onDrop(event) };
    };
  }
</script>`;

export const DRAGS: Case[] = [
  {
    name: 'drag and drop',
    html: `<p draggable=true ondragstart="event.dataTransfer.setData('text', 'apple')">Apple</p>
      <section aria-label=Basket style="height: 200px" ondragover="return false"
        ondrop="did(event.dataTransfer.getData('text')); this.ariaLabel = 'Full'; return false"></section>`,
    act: person => person.drag('p', ['section', { x: 40, y: 40 }]),
    code: [`getByText('Apple').dragTo(page.getByRole('region', { name: 'Basket' }))`],
  },
  {
    name: 'a list that sorts itself during the drag',
    html: `<style>li { height: 40px }</style><ul><li draggable=true>One<li draggable=true>Two<li draggable=true id=last>Three</ul>
      <script>
        let held;
        ondragstart = event => (held = event.target);
        ondragover = event => { event.preventDefault(); if (event.target.matches('li') && event.target != held) event.target.after(held) };
        ondragend = () => did(document.querySelector('ul').innerText);
      </script>`,
    act: person => person.drag('li:first-child', ['#last', { x: 600, y: 30 }]),
    code: [`getByText('One').dragTo(page.getByText('Three'), { targetPosition: { x: 600, y: 30 }, steps: 10 })`],
  },
  {
    name: 'a card that follows the pointer',
    html: `${FOLLOWS_POINTER}<div id=card style="position: relative; width: 100px; height: 40px">Card</div>
      <section aria-label=Done style="height: 200px; margin-top: 50px"></section>
      <script>follow(card, event => did(event.clientX + ',' + event.clientY))</script>`,
    act: person => person.drag(['#card', { x: 10, y: 10 }], ['section', { x: 300, y: 100 }]),
    code: [
      `getByText('Card').dragTo(page.getByRole('region', { name: 'Done' }), { sourcePosition: { x: 10, y: 10 }, targetPosition: { x: 300, y: 100 }, steps: 10 })`,
    ],
  },
  {
    name: 'a stroke on a canvas',
    html: `<canvas onmousedown="did(event.offsetX)" onmouseup="did(event.offsetX)"></canvas>`,
    act: person => person.drag(['canvas', { x: 10, y: 10 }], ['canvas', { x: 90, y: 50 }]),
    code: [
      `locator('canvas').dragTo(page.locator('canvas'), { sourcePosition: { x: 10, y: 10 }, targetPosition: { x: 90, y: 50 }, steps: 10 })`,
    ],
  },
  {
    name: 'a curved stroke keeps its corners',
    html: `<canvas onmousedown="did(event.offsetX)" onmouseup="did(event.offsetX)"
      onmousemove="event.buttons && event.offsetY == 100 && did(event.offsetX)"></canvas>`,
    async act(person) {
      await person.point(['canvas', { x: 10, y: 10 }]);
      await person.send('mouseDown');
      await person.glideTo(await person.find(['canvas', { x: 50, y: 100 }]));
      await person.glideTo(await person.find(['canvas', { x: 90, y: 20 }]));
      await person.send('mouseUp');
    },
    code: [
      `locator('canvas').hover({ position: { x: 10, y: 10 } })`,
      'mouse.down()',
      'for (const position of [{ x: 50, y: 100 }, { x: 90, y: 20 }]) {',
      `  await page.locator('canvas').hover({ position, force: true })`,
      '}',
      'mouse.up()',
    ],
  },
  {
    name: 'selecting text, sweeping over nothing, a link that is let go and a slip are no drags',
    html: `<p>Some words to select</p><input value="More words"><a href=/away>Link</a>
      <div style="height: 100px"></div>
      <button style="width: 100px" onclick="did('go')">Go</button>`,
    async act(person) {
      await person.drag(['p', { x: 2, y: 8 }], ['p', { x: 90, y: 8 }]);
      await person.drag(['input', { x: 4, y: 8 }], ['input', { x: 60, y: 8 }]);
      await person.drag(['body > div', { x: 190, y: 10 }], ['body > div', { x: 190, y: 60 }]);
      await person.drag('a', 'p');
      await person.drag(['button', { x: 10, y: 10 }], ['button', { x: 25, y: 10 }]);
    },
    code: [`getByRole('button', { name: 'Go' }).click()`],
  },
];
