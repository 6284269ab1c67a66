// Verify tells a true replay from a green one, and a test that can fail from one that cannot.
import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { after, test, type TestContext } from 'node:test';
import { makeFolder, startSite } from '../server/harness';
import { eventually } from '../support/deadline';
import { listen } from '../support/site';
import { Bench, filesWith, serveProject } from './bench';

const site = await startSite(
  { after },
  {
    '/': `<button id=save onclick="out.textContent = 'Saved'">Save</button><h1>Shop</h1><p id=out></p>`,
    '/home': { body: '<h1>Your orders</h1>', headers: { 'set-cookie': 'sessionid=a1b2c3; HttpOnly' } },
    '/login': { body: '<input type=password>', headers: { 'set-cookie': 'sessionid=d4e5f6; HttpOnly' } },
    '/plain': { body: '<h1>News</h1>', headers: { 'set-cookie': 'csrftoken=a1b2c3' } },
  },
);
const project = await makeFolder({ after });
const server = await serveProject({ after }, project, [site.origin, '--timeout', '2000']);

const OPEN = `await page.goto('/');`;
const SAVE = `await page.locator('#save').click();`;
const shows = (text: string) => `await expect(page.getByText('${text}', { exact: true })).toBeVisible();`;

/** An app whose list has other rows under the same buttons once `isChanged` is set. */
async function recordRemoval(t: TestContext) {
  const app = { isChanged: false, orders: 100 };
  const row = (name: string, id: string) =>
    `<li>${name} <i id=${id} data-testid=${id} onclick="parentNode.remove(); out.textContent = 'Order ${++app.orders} changed'">Remove</i>`;
  const { port, close } = await listen(
    createServer((_, response) => {
      const [first, second] = app.isChanged ? ['Pen', 'Ink'] : ['Ink', 'Pen'];
      response.setHeader('content-type', 'text/html');
      response.end(`<label>Chosen <input id=chosen></label><ul onclick="chosen.value = event.target.dataset.testid && names[event.target.id]">
        ${row(first, 'a')}${row(second, 'b')}</ul><p id=out></p><script>names = { a: '${first}', b: '${second}' }</script>`);
    }),
  );
  t.after(close);
  const bench = await Bench.create(t, server.url, `http://127.0.0.1:${port}`);
  await bench.run(OPEN);
  await bench.ask('startRecording');
  await bench.click('#a');
  await bench.ask('stopRecording');
  return { app, bench };
}

test('a step that passes with another effect is marked, until that is said to vary', async t => {
  const { app, bench } = await recordRemoval(t);
  assert.equal((await bench.ask('verifyTest')).summary, 'Passed 3 of 3 runs.', 'an order number may differ');

  // A repair keeps the step's effect, and this one goes by the place alone.
  const step = (await bench.ask('getTest')).steps[1]?.id;
  await bench.edit('adopt', { step, code: `await page.locator('#a').click();` });
  app.isChanged = true;
  const view = await bench.ask('verifyTest');
  assert.equal(view.summary, 'Passed 0 of 3 runs. Step 2 did not do what it did when it was recorded.');
  assert.equal(view.hasPassed, false);
  assert.match(view.steps[1]?.otherEffect ?? '', /"Chosen" field was "Ink" after it\. Now it is "Pen"/);

  await bench.edit('forgetEffect', { step });
  assert.equal((await bench.ask('verifyTest')).hasPassed, true);
});

test('an effect keeps no secret', async t => {
  const echo = await startSite(t, {
    '/': `<input type=password id=word><button onclick="out.textContent = 'It is ' + word.value">Go</button><p id=out></p>`,
  });
  const bench = await Bench.create(t, server.url, echo.origin);
  await bench.run(OPEN);
  await bench.ask('startRecording');
  await bench.click('input');
  await bench.type('tr0ub4dor');
  await bench.click('button');
  await bench.ask('stopRecording');
  assert.notDeepEqual(await filesWith(project, 'isNewDocument'), []);
  assert.deepEqual(await filesWith(project, 'tr0ub4dor'), []);
});

test('it says why a test that passes cannot fail', async t => {
  const bench = await Bench.create(t, server.url, site.origin);
  for (const [steps, caveat] of [
    [[OPEN, SAVE], 'It has no assertion, so it passes whatever the app shows.'],
    [[OPEN, shows('Shop'), SAVE], 'No assertion follows step 3, so nothing checks what it does.'],
    [[OPEN, SAVE, shows('Shop')], 'It also passes without step 2, so nothing checks what that does.'],
    [[OPEN, SAVE, shows('Saved')], null],
  ] as const) {
    await bench.write(...steps);
    const view = await bench.ask('verifyTest');
    assert.deepEqual([view.summary, view.caveat], ['Passed 3 of 3 runs.', caveat]);
  }
});

test('a slow replay holds back the network', async t => {
  const bench = await Bench.create(t, server.url, site.origin);
  const timed = `const started = Date.now(); await page.goto('/', { timeout: 20000 }); expect(Date.now() - started).toBeGreaterThan(390);`;
  await bench.write(timed);
  assert.equal((await bench.ask('verifyTest', { slow: true })).summary, 'Passed 3 of 3 slow runs.');
});

test('a recording that begins logged in is warned of', async t => {
  for (const [path, warning] of [
    ['/home', /begins logged in, by the cookie sessionid/],
    ['/login', /^$/],
    ['/plain', /^$/],
  ] as const) {
    const bench = await Bench.create(t, server.url, site.origin);
    await bench.run(`await page.goto('${path}')`);
    await bench.ask('startRecording');
    await eventually('first step', async () => (await bench.ask('getTest')).steps.length);
    assert.match((await bench.ask('getTest')).warning ?? '', warning, path);
  }
});

test('what the pointer did on its way to the next step is no other effect', async t => {
  const preview = await startSite(t, {
    '/': `<input aria-label=Day id=day><button id=next>Next month</button><p><i id=pick onpointerenter="day.value = 'Monday'">Monday</i>`,
  });
  const bench = await Bench.create(t, server.url, preview.origin);
  await bench.run(OPEN);
  await bench.ask('startRecording');
  for (const selector of ['#next', '#pick']) await bench.click(selector);
  await bench.ask('stopRecording');
  assert.equal((await bench.ask('verifyTest')).summary, 'Passed 3 of 3 runs.');
});
