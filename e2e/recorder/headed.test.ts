// Recording in a real window, with input from the X server. Set FOOTLIGHT_TEST_HEADED=1; it needs Xvfb and xdotool.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { makeFolder, startSite } from '../server/harness';
import { eventually } from '../support/deadline';
import { supervise } from '../support/process';
import { BINARY } from '../support/product';
import { linesOf, Person, type Place, type Point } from './person';

const PAGE = `<input aria-label=Name><input type=password aria-label=Password><label><input type=checkbox>Gift</label>
  <select aria-label=Size><option>Small<option>Large</select>
  <div id=long style="width: 200px; height: 100px; overflow-y: scroll; user-select: none"><div style="height: 400px"></div></div>
  <p draggable=true>Apple</p><section aria-label=Basket style="height: 80px" ondragover="overs++; return false"
    ondrop="this.title = 'full'; return false"></section>
  <button ondblclick="document.title = 'done'">Go</button>
  <script>var overs = 0; onmousemove = event => (window.corner = { x: event.screenX - event.clientX, y: event.screenY - event.clientY })</script>`;

test('gestures in a window', { skip: !process.env.FOOTLIGHT_TEST_HEADED }, async t => {
  const xvfb = supervise(spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1400x1000x24'], { detached: true }));
  const env = { DISPLAY: `:${await xvfb.waitForOutput('stdout', /\d+(?=\n)/)}` };
  const site = await startSite(t, { '/': PAGE });
  const options = { cwd: await makeFolder(t), env: { ...process.env, ...env }, detached: true };
  const server = supervise(
    spawn(BINARY, ['serve', '--port', '0', '--no-open', '--headed', '--allow-evaluate'], options),
  );
  const cleanUps: (() => unknown)[] = [server.stop, xvfb.stop];
  t.after(async () => {
    for (const cleanUp of cleanUps) await cleanUp();
  });
  const url = await server.waitForOutput('stdout', /http:\/\/127\.0\.0\.1:\d+(?=\D)/);
  const person = await Person.open({ after: cleanUp => void cleanUps.unshift(cleanUp) }, url, site.origin, '/');

  const xdotool = (...words: (string | number)[]) => promisify(execFile)('xdotool', words.map(String), options);
  const until = (code: string) => eventually(code, () => person.console.value(`await ${code}`));
  let nudge = 0;
  const corner = (await eventually('pointer in the page', async () => {
    await xdotool('mousemove', 600 + (nudge++ % 50), 500);
    return person.console.value('await page.evaluate(() => window.corner)');
  })) as Point;
  const point = async (place: Place) => {
    const { x, y } = await person.find(place);
    await xdotool('mousemove', Math.round(corner.x + x), Math.round(corner.y + y));
  };
  const click = (place: Place, times = 1) => point(place).then(() => xdotool('click', '--repeat', times, 1));
  const drag = async (from: Place, to: Place, hasArrived: string) => {
    await point(from);
    await xdotool('mousedown', 1, 'mousemove_relative', 0, 8);
    await eventually(hasArrived, async () => {
      await point(to);
      await xdotool('mousemove_relative', 0, 1);
      return person.console.value(`await ${hasArrived}`);
    });
    await xdotool('mouseup', 1);
  };

  const steps = await person.record(async () => {
    await click('[aria-label=Name]');
    await xdotool('type', 'Ada');
    await xdotool('key', 'Tab');
    await xdotool('type', 'Plum!');
    await click('label');
    await click('select');
    await until(`page.locator('select:open').count()`);
    await eventually('choice', async () => {
      await xdotool('key', 'Down', 'Return');
      return (await person.console.value(`await page.locator('select').inputValue()`)) === 'Large';
    });
    const scrolled = `page.locator('#long').evaluate(it => it.scrollTop)`;
    await drag(['#long', { x: 193, y: 25 }], ['#long', { x: 193, y: 60 }], scrolled);
    await drag('p', 'section', `page.evaluate(() => overs > 5)`);
    await until(`page.getByTitle('full').count()`);
    await click('button', 2);
    await until('page.title()');
  });
  assert.deepEqual(linesOf(steps), [
    `goto('/')`,
    `getByRole('textbox', { name: 'Name' }).fill('Ada')`,
    `getByRole('textbox', { name: 'Password' }).fill(process.env.PASSWORD)`,
    `getByRole('checkbox', { name: 'Gift' }).check()`,
    `getByRole('combobox', { name: 'Size' }).selectOption({ label: 'Large' })`,
    `getByText('Apple').dragTo(page.getByRole('region', { name: 'Basket' }))`,
    `getByRole('button', { name: 'Go' }).dblclick()`,
  ]);
});
