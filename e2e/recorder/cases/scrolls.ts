// Rows that exist only once they are scrolled to.
import type { Person } from '../person';
import type { Case } from './case';

const LIST = `locator('#list')`;

async function wheel(person: Person, deltaY: number, until: string): Promise<void> {
  await person.send('wheel', { deltaY });
  await person.see(`getByText('${until}')`);
}

const scrollTo = (row: string, step: number, jump?: RegExp) => [
  `${LIST}.hover()`,
  ...(jump ? [jump, `${LIST}.hover()`] : []),
  new RegExp(`^for \\(let turn = 0; turn < \\d+ && !\\(await page.*'${row}'.*isVisible`),
  `  await page.mouse.wheel(0, ${step})`,
  `  await page.${LIST}.hover()`,
  '}',
  `getByRole('button', { name: '${row}' }).scrollIntoViewIfNeeded()`,
];

export const SCROLLS: Case[] = [
  {
    name: 'a virtual list is scrolled until its row exists, unless the row was there',
    html: `<div id=list style="height: 300px; overflow: auto"><div id=rows style="height: 30000px; position: relative"
      onclick="did(event.target.textContent)"></div></div><script>
      (list.onscroll = () => {
        const first = Math.floor(list.scrollTop / 30);
        const row = at => '<button style="position: absolute; top: ' + at * 30 + 'px">ORD-' + (1000 + at) + '</button>';
        rows.innerHTML = Array.from({ length: 11 }, (_, at) => row(first + at)).join('');
      })()</script>`,
    async act(person) {
      await person.point('#list');
      await wheel(person, 60, 'ORD-1012');
      await person.click(`getByText('ORD-1005')`);
      await wheel(person, 6000, 'ORD-1205');
      await person.click(`getByText('ORD-1205')`);
      await wheel(person, -600, 'ORD-1185');
      await person.click(`getByText('ORD-1185')`);
    },
    code: [
      `getByRole('button', { name: 'ORD-1005' }).click()`,
      ...scrollTo('ORD-1205', 150, /^mouse\.wheel\(0, \d{4}\)$/),
      `getByRole('button', { name: 'ORD-1205' }).click()`,
      ...scrollTo('ORD-1185', -150),
      `getByRole('button', { name: 'ORD-1185' }).click()`,
    ],
  },
];
