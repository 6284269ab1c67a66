// A recording changes nothing that the page can see, and the console changes nothing in a recording.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { makeFolder, startServer, startSite } from '../server/harness';
import { linesOf, Person } from './person';

const EVENT_TYPES =
  'pointerover pointerout pointermove pointerdown pointerup pointercancel mouseover mousemove mousedown mouseup click ' +
  'auxclick dblclick contextmenu focusin focusout keydown keypress keyup beforeinput input change submit paste ' +
  'dragstart dragenter drop dragend';

const site = await startSite(
  { after },
  {
    '/': `<style>nav button { visibility: hidden } nav:hover button { visibility: visible }</style>
      <form onsubmit="return false"><input id=text aria-label=Name><input id=secret type=password aria-label=Password>
      <label id=label><input id=box type=checkbox>Agree</label><select id=list aria-label=Size><option>S<option>L</select>
      <input id=file type=file aria-label=Photo><button id=send>Send</button></form>
      <nav><b id=menu>Menu</b><button id=item>Item</button></nav>
      <p id=card draggable=true>Card</p><p id=zone ondragover="return false" ondrop="return false">Zone</p>
      <script src=/log.js></script>
      <script>
        watch('${EVENT_TYPES}', 'isTrusted defaultPrevented cancelable detail key data clientX clientY');
        onerror = message => log.push('error ' + message);
        onload = () => new MutationObserver(records => log.push(...records.map(record => record.type)))
          .observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
      </script>`,
  },
);
const { server } = await startServer({ after }, [], { cwd: await makeFolder({ after }) });

async function doEverything(person: Person): Promise<void> {
  await person.typeInto('#text', 'Al\n');
  await person.press('Control+a', 'Control+c', 'Tab', 'Control+v', '9');
  await person.click('#label');
  await person.press('Space');
  await person.choose('#list', 'L');
  await person.click('#file');
  await person.giveFile('a.txt', 'a');
  await person.point('#menu');
  await person.click('#item', { count: 2 });
  await person.click('#item', { button: 'right' });
  // Once hidden, the item would lose the focus with the next frame, which may come before the next press or after it.
  await person.click('#menu');
  await person.drag('#card', '#zone');
  await person.click('#send');
}

test('the page gets the same events and has the same globals, recording or not', async t => {
  const seenBy = (person: Person) =>
    person.console.value('await page.evaluate(() => [...log, Object.getOwnPropertyNames(window).join()])');
  const unrecorded = await Person.open(t, server.url, site.origin, '/');
  await doEverything(unrecorded);
  const expected = (await seenBy(unrecorded)) as string[];
  assert.ok(expected.some(line => line.startsWith('drop zone')));

  const recorded = await Person.open(t, server.url, site.origin, '/');
  assert.ok((await recorded.record(doEverything)).length > 10);
  assert.deepEqual(await seenBy(recorded), expected);
});

test('console entries neither enter a recording nor disturb it', async t => {
  const person = await Person.open(t, server.url, site.origin, '/');
  const steps = await person.record(async () => {
    await person.typeInto('#text', 'Ad');
    await person.console.run(`
      await page.locator('#box').check();
      await page.locator('#list').selectOption('L');
      await page.locator('#file').setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('a') });
      await page.locator('#secret').fill('from the console');
      await page.locator('#card').dragTo(page.locator('#zone'));
      await page.locator('#menu').hover();
      await page.locator('#item').click();
      await page.locator('#text').press('End');`);
    await assert.rejects(person.console.run(`await page.locator('#absent').click({ timeout: 1 })`));
    await person.type('a');
    await person.point('#card');
    await person.point('#menu');
    await person.click('#item');
  });
  assert.deepEqual(linesOf(steps), [
    `goto('/')`,
    `getByRole('textbox', { name: 'Name' }).fill('Ada')`,
    `getByText('Menu').hover()`,
    `getByRole('button', { name: 'Item' }).click()`,
  ]);
});

test('nothing is recorded after the stop, and a second recording hears each gesture once', async t => {
  const person = await Person.open(t, server.url, site.origin, '/');
  await person.record(() => person.click('#send'));
  await person.click('#box');
  const lines = linesOf(await person.record(() => person.press('Escape')));
  assert.deepEqual(
    lines.filter(line => line.includes('checkbox')),
    [`getByRole('checkbox', { name: 'Agree' }).press('Escape')`],
  );
});
