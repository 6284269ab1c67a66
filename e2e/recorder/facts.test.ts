// The facts by which Verify compares a step's effect: what must change them, and what must not.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import type { Fact } from '../../server/driver/engine/src/generated';
import { makeFolder } from '../server/harness';
import { launchOptions } from '../support/playwright';

interface Case {
  name: string;
  html: string;
  script: string;
  /** What came, with a plus, and then what went, with a minus. */
  changes: string[];
}

const VIRTUAL_LIST = `<main style="height: 90px; overflow: auto"><div style="height: 9000px; position: relative"></div></main>
  <script>
    draw = () => {
      const first = Math.floor($('main').scrollTop / 30);
      const row = n => '<p style="position: absolute; margin: 0; top: ' + n * 30 + 'px">Order ' + n;
      $('div').innerHTML = [0, 1, 2, 3].map(index => row(first + index)).join('');
    };
    draw();
  </script>`;

const CASES: Case[] = [
  {
    name: 'twin fields, by their order or their row',
    html: '<input aria-label=Sum><input aria-label=Sum id=b><table><tr><td>Tea<td><input aria-label=Sum id=c></table>',
    script: `$('#b').value = '43.00'; $('#c').value = 2`,
    changes: [
      '+ the second "Sum" field: 43.00',
      '+ the "Sum" field of the "Tea" row: 2',
      '- the second "Sum" field: ',
      '- the "Sum" field of the "Tea" row: ',
    ],
  },
  {
    name: "an editor's formatting",
    html: '<div contenteditable aria-label=Note>Hi there</div>',
    script: `$('div').innerHTML = '<p>Hi <b>there</b><i>\\ufeff</i></p><p>Bo</p>'`,
    changes: ['+ the "Note" editor: Hi <b>there</b> ¶ Bo', '- the "Note" editor: Hi there'],
  },
  {
    name: 'an option that moves',
    html: '<select multiple aria-label=All><option>Jazz</select><select multiple aria-label=Mine id=mine></select>',
    script: `$('#mine').append($('option'))`,
    changes: ['+ the "Mine" list: Jazz', '- the "All" list: Jazz'],
  },
  {
    name: 'the order of rows',
    html: '<ul><li>Ada<li>Bo</ul>',
    script: `$('ul').append($('li'))`,
    changes: ['+ Bo → Ada', '- Ada → Bo'],
  },
  {
    name: 'a row, a shape, a box and a dialog',
    html: `<table><tr><td>Ada</table><svg><rect id=start width=9 height=9 /></svg>
      <label><input type=checkbox hidden>Gift</label><dialog aria-label=Help></dialog>`,
    script: `$('tr').ariaSelected = true; $('rect').classList.add('is-selected'); $('input').click(); $('dialog').show()`,
    changes: [
      '+ the "Gift" checkbox: checked',
      '+ the "Ada" row: selected',
      '+ the "start" shape: selected',
      '+ the "Help" dialog: open',
    ],
  },
  {
    name: 'a thin line on a canvas',
    html: '<canvas width=900 height=500></canvas>',
    script: `$('canvas').getContext('2d').fillRect(100, 103, 60, 1)`,
    changes: ['+ the canvas: drawn on', '- the canvas: blank'],
  },
  {
    name: 'a password, wherever it is shown',
    html: '<input type=password aria-label=Password><p></p>',
    script: `$('p').textContent = ($('input').value = 'hunter two') + ' is weak'`,
    changes: ['+ the "Password" field: filled in', '- the "Password" field: empty'],
  },
  {
    name: "not the focus, a mask's pattern, a tooltip or a generated id",
    html: '<input id=:r1:><p role=tooltip hidden>Your birthday</p><b>Key 3f9a1c07-77b2-4e1d-9c55</b>',
    script: `$('input').focus(); $('input').value = 'dd/mm/yyyy'; $('input').id = ':r2:'; $('p').hidden = false;
      $('b').textContent = 'Key 81c2d9e4-0a3b-47f6-b1d8'`,
    changes: [],
  },
  {
    name: 'not a scroll of a virtual list',
    html: VIRTUAL_LIST,
    script: `$('main').scrollTop = 3000; draw()`,
    changes: [],
  },
  {
    name: 'a message at the end of a huge page, and not a scroll of it',
    html: `<table>${'<tr><td>Row<td><input type=checkbox><td><a href=#>Edit</a>'.repeat(3000)}</table><p role=status>`,
    script: `scrollTo(0, 20000); $('p').textContent = 'Saved'`,
    changes: ['+ a message: Saved'],
  },
];

const bundles = await makeFolder({ after });
execFileSync(process.execPath, ['scripts/bundle.js', bundles, 'engine'], {
  cwd: fileURLToPath(new URL('../..', import.meta.url)),
});
const scripts = await Promise.all(['engine', 'toolkit'].map(name => readFile(join(bundles, `${name}.js`), 'utf8')));
const browser = await chromium.launch(launchOptions());
after(() => browser.close());
const page = await browser.newPage();
await page.evaluate(`${scripts.join(';')}; $ = css => document.querySelector(css)`);

async function facts(): Promise<string[]> {
  const request = JSON.stringify({ id: 1, steps: [], strict: false, waitMs: 0, op: { name: 'facts' } });
  const reply = await page.evaluate<string>(`__footlight.run(${JSON.stringify(request)})`);
  const { value } = JSON.parse(reply) as { value: Fact[] };
  return value.map(({ subject, state }) => (subject ? `${subject}: ${state}` : state));
}

for (const { name, html, script, changes } of CASES) {
  test(name, async () => {
    await page.setContent(html);
    const before = await facts();
    await page.evaluate(`${script}; undefined`);
    const now = await facts();
    const came = now.filter(fact => !before.includes(fact)).map(fact => `+ ${fact}`);
    const went = before.filter(fact => !now.includes(fact)).map(fact => `- ${fact}`);
    assert.deepEqual([...came, ...went], changes);
    assert.ok(now.length < 500);
  });
}
