// Hovers that reveal the next target, and those that do not.
import type { Case } from './case';

export const HOVERS: Case[] = [
  {
    name: 'nested CSS menus',
    html: `<style>ul { width: 150px; margin: 0; padding: 0 } li { position: relative; list-style: none }
      li > ul { display: none; position: absolute; left: 100%; top: 0 } @media screen { li:hover > ul { display: block } }</style>
      <ul><li id=shop>Shop<ul><li><a id=hats href=#>Hats</a><ul><li><button onclick="did('top')">Top</button></ul></ul></ul>`,
    async act(person) {
      await person.point('#shop');
      await person.point('#hats');
      await person.click('button');
    },
    code: [
      `getByText('Shop').hover()`,
      `getByRole('link', { name: 'Hats' }).hover()`,
      `getByRole('button', { name: 'Top' }).click()`,
    ],
  },
  {
    name: 'the buttons of a row, with nested rules, once for two clicks',
    html: `<style>button { visibility: hidden; &:is(tr:hover *) { visibility: visible } }</style><table>
      <tr><td>Ada<td><button>Up</button><button>Down</button>
      <tr><td>Bob<td><button onclick="did('up')">Up</button><button onclick="did('down')">Down</button></table>`,
    async act(person) {
      await person.point(`getByText('Ada')`);
      await person.point(`getByText('Bob')`);
      await person.click(`getByRole('button', { name: 'Up' })`);
      await person.click(`getByRole('button', { name: 'Down' })`);
    },
    code: [
      `getByRole('cell', { name: 'Bob' }).hover()`,
      `getByRole('button', { name: 'Up' }).click()`,
      `getByRole('button', { name: 'Down' }).click()`,
    ],
  },
  {
    name: 'a style sheet from another origin',
    html: `<link rel=stylesheet href="{{other}}/menu.css"><p>Welcome</p>
      <nav><span>Account</span><div><button onclick="did('out')">Leave</button></div></nav>`,
    async act(person) {
      await person.point('p');
      await person.point('span');
      await person.click('button');
    },
    code: [`getByText('Account').hover()`, `getByRole('button', { name: 'Leave' }).click()`],
  },
  {
    name: 'a menu that a script shows, and a tooltip that it adds later',
    html: `<button id=more onmouseenter="menu.hidden = false">More</button><p style="height: 100px"></p>
      <div id=menu hidden><button id=print onclick="did('print')">Print</button></div>
      <span id=why>Why?</span>
      <script>why.onmouseenter = () => setTimeout(() => document.body.insertAdjacentHTML('beforeend',
        '<div role=tooltip style="position: absolute"><a href=# onclick="did(1)">Read on</a></div>'), 30)</script>`,
    async act(person) {
      await person.point('#more');
      await person.click('#print');
      await person.point('#why');
      await person.click('a');
    },
    code: [
      `getByRole('button', { name: 'More' }).hover()`,
      `getByRole('button', { name: 'Print' }).click()`,
      `getByText('Why?').hover()`,
      `getByRole('link', { name: 'Read on' }).click()`,
    ],
  },
  {
    name: 'far down a long table',
    html: `<table id=table></table><script>
      table.innerHTML = Array.from({ length: 1000 }, (_, row) => '<tr><td>Guest ' + (1000 + row) + '<td><button hidden>Seat</button>').join('');
      for (const row of table.rows) {
        row.onmouseenter = row.onmouseleave = ({ type }) => (row.querySelector('button').hidden = type == 'mouseleave');
        row.onclick = () => did(row.rowIndex);
      }</script>`,
    async act(person) {
      await person.point(`getByText('Guest 1900')`);
      await person.click('button:visible');
    },
    code: [`getByRole('cell', { name: 'Guest 1900' }).hover()`, `getByRole('button', { name: 'Seat' }).click()`],
  },
  {
    name: 'a menu inside a shadow root',
    html: `<div><template shadowrootmode=open><p>Title</p><b onmouseenter="this.nextSibling.hidden = false">Tools</b><button hidden
      onclick="did('saw')">Saw</button></template></div>`,
    async act(person) {
      await person.point('p');
      await person.point('b');
      await person.click('button');
    },
    code: [`getByText('Tools').hover()`, `getByRole('button', { name: 'Saw' }).click()`],
  },
  {
    name: 'no hover for what was there anyway, or was opened by a click, or arrived by itself',
    html: `<style>div:hover a { color: red; opacity: 0.8 }</style><div onmouseenter="this.className = 'lit'"><b>Card</b> <a href=#>Plain</a></div>
      <button id=open1 onclick="menu.hidden = false">Open</button><p>Between</p>
      <div id=menu hidden style="position: absolute"><button id=item
        onclick="setTimeout(() => (results.innerHTML = '<button id=late>Late</button>'), 200)">Item</button></div><p style="height: 400px"></p><main id=results></main>`,
    async act(person) {
      await person.point('b');
      await person.click('a');
      await person.click('#open1');
      await person.point(`getByText('Between')`);
      await person.click('#item');
      await person.point('b');
      await person.click('#late');
    },
    code: [
      `getByRole('link', { name: 'Plain' }).click()`,
      `getByRole('button', { name: 'Open' }).click()`,
      `getByRole('button', { name: 'Item' }).click()`,
      `getByRole('button', { name: 'Late' }).click()`,
    ],
  },
  {
    name: 'no hover for what a page builds as it loads, or adds long after the pointer came',
    html: `<a href=/builds>Next</a>`,
    async act(person) {
      await person.click('a');
      await person.click('#built');
      await person.point('b');
      await person.click('#late');
    },
    code: [
      `getByRole('link', { name: 'Next' }).click()`,
      `getByRole('button', { name: 'Built' }).click()`,
      `getByRole('button', { name: 'Late' }).click()`,
    ],
  },
];

export const HOVER_FILES = {
  '/builds': `<p id=row><b>Tags</b></p><script>
    add = (html, delay) => setTimeout(() => row.insertAdjacentHTML('beforeend', html), delay);
    onload = () => add('<button id=built onclick="add(late, 1200)">Built</button>', 200);
    late = '<button id=late>Late</button>'</script>`,
  '/menu.css': 'nav div { display: none } nav:hover div { display: block }',
};
