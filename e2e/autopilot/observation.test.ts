// What a model is shown of a large page, and how long its references hold.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { KEY } from '../models/mocks/server';
import { keysOf, Pilot } from '../models/pilot';
import { call, done, giveUp, observationsIn, press, referenceOf, toldAt } from '../models/script';
import { startServer, startSite } from '../server/harness';
import { NOTES, PAGES } from './pages';

const { origin } = await startSite(
  { after },
  {
    '/long': `<button onclick="document.querySelector('dialog').showModal()">Help</button>${PAGES['/long']}
      <dialog>Ask us anything <button>Got it</button></dialog>`,
    '/redraw': `<div><button onclick="note('Open')">Open</button></div>${NOTES}
      <button onclick="document.querySelector('div').innerHTML += ''">Redraw</button>`,
  },
);
const { server } = await startServer({ after }, ['--timeout', '30000', '--no-screenshots'], { env: keysOf(KEY) });

test('an observation of 5,000 rows keeps to its budget, puts a dialog first and says what it left out', async t => {
  const script = [call('browser_search', { query: 'c4999@' }), press('Help'), done()];
  const pilot = await Pilot.open(t, server.url, { url: `${origin}/long`, script });
  await pilot.run();
  const seen = pilot.mock.exchanges.map(({ prompt }) => observationsIn(prompt).at(-1) ?? '');
  // The budget of 2,000 tokens is kept at three bytes each.
  for (const observation of seen) assert.ok(Buffer.byteLength(observation) <= 6000, observation);
  const [whole = '', found = '', withDialog = ''] = seen;
  assert.match(whole, /In the viewport:[^]*Customer 1\b[^]*Lines left out: about \d{5} below.*browser_search/);
  assert.doesNotMatch(whole, /Customer 4999/);
  assert.match(found, /Customer 4999[^]*link "Edit" \[e\d+\]/);
  assert.match(withDialog, /In the open dialog:[^]*button "Got it" \[e\d+\][^]*Behind the dialog[^]*left out/);
});

test('a stale reference never hits the element that took its place', async t => {
  const references: string[] = [];
  const clickFirst = () => call('browser_click', { ref: references[0] });
  const pilot = await Pilot.open(t, server.url, {
    url: `${origin}/redraw`,
    script: [
      prompt => (references.push(referenceOf(prompt, 'button "Open"')), press('Redraw')),
      prompt => (references.push(referenceOf(prompt, 'button "Open"')), clickFirst()),
      call('browser_navigate', { url: '/redraw?again' }),
      prompt => (references.push(referenceOf(prompt, 'button "Open"')), call('browser_click', { ref: references[1] })),
      giveUp,
    ],
  });
  await pilot.run('failed');
  assert.equal(new Set(references).size, 3);
  for (const turn of [2, 4]) assert.match(toldAt(pilot.mock, turn), /Failed: e\d+ is not on this page any more/);
  assert.equal(await pilot.session.value(`await page.locator('output').textContent()`), '');
});
