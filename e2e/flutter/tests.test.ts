// Tests of a Flutter app: recorded, made by a goal, replayed, and exported to real Playwright.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { makeProject } from '../run/project';
import { runSpecs, typeCheck } from '../export/playwright';
import { linesOf, Person } from '../recorder/person';
import { makeFolder, runCommand, startServer } from '../server/harness';
import { runPytest } from '../support/pytest';
import { startApp } from './app';
import { PATIENCE } from './kitchen';

const PASSWORD = 'sesame-42';

// The person's session must close before the server does.
const leaving = [];
after(() => Promise.all(leaving.map(leave => leave())));

const app = await startApp({ after }, 'skwasm');
const { server } = await startServer({ after }, PATIENCE);
const person = await Person.open({ after: leave => leaving.push(leave) }, server.url, app.url, '/');
const { console } = person;

/** What the app gets from the recorded flow, however it is played. */
const FLOW = [
  ['route', '/'],
  ['email', 'ada'],
  ['password', PASSWORD],
  ['remember', true],
  ['doubleTap'],
  ['drop'],
  ['slider', 10],
  ['Item', 30],
];
const ADDED_CODE = `await page.getByRole('switch', { name: 'Dark' }).check();
await page.getByTestId('save').click({ delay: 700 });
await expect(page.getByText('Item 2', { exact: true })).toBeVisible();
await page.getByRole('button', { name: 'Log in' }).click();
await page.waitForURL('**/home');`;
const WHOLE_TEST = [...FLOW, ['dark', true], ['hold'], ['signIn', 'ada', PASSWORD], ['route', '/home']];

test('a recording names what was done, and keeps the password out', async () => {
  const steps = await person.record(async () => {
    // The text follows the click at once, before Flutter listens to the field.
    for (const [index, text] of ['ada', PASSWORD].entries()) {
      await person.click(`getByRole('textbox').nth(${index})`);
      await person.send('text', { text });
      await console.run(`await expect(getByRole('textbox').nth(${index})).not.toBeEmpty()`);
    }
    await person.click([`getByRole('checkbox')`, { x: 20, y: 20 }]);
    await person.click(`getByText('Touch pad')`, { count: 2 });
    await person.drag(`getByText('Drag me')`, `getByText('Drop here')`);
    await person.drag(`getByRole('slider')`, [`getByRole('slider')`, { x: 110, y: 24 }]);
    await person.click(`getByText('Item 30')`);
  });
  await app.received(...FLOW);
  assert.deepEqual(
    linesOf(steps).map(line => line.replace(/(dragTo\(.*?\)),.*/, '$1)')),
    [
      `goto('/')`,
      `getByRole('textbox', { name: 'Email' }).fill('ada')`,
      `getByRole('textbox', { name: 'Password' }).fill(process.env.PASSWORD)`,
      `getByRole('checkbox', { name: 'Remember me' }).click()`,
      `getByRole('button', { name: 'Touch pad' }).dblclick()`,
      `getByText('Drag me').dragTo(page.getByText('Drop here'))`,
      `getByRole('slider').dragTo(page.locator('flutter-view'))`,
      `getByRole('button', { name: 'Item 30', exact: true }).click()`,
    ],
  );
  const told = [await console.call('listElements'), await console.call('getTest'), person.latest('callLog')];
  assert.ok(!JSON.stringify(told).includes(PASSWORD));
});

test('it replays', async () => {
  await console.call('editTest', { action: 'add', description: 'Sign in', code: ADDED_CODE });
  const { steps } = await console.call('runTest');
  assert.deepEqual(
    steps.flatMap(step => step.error ?? []),
    [],
  );
  await app.received(...WHOLE_TEST);
});

const exported = async to => (await console.call('exportTest', { to })).text;

test('its export runs under @playwright/test', async t => {
  const folder = await makeFolder(t, { 'flow.spec.ts': await exported('ts') });
  assert.equal((await runSpecs(folder, { PASSWORD }))['flow.spec.ts'].failure, null);
  await app.received(...WHOLE_TEST);
  assert.equal(await typeCheck(folder, ['flow.spec.ts']), '');
});

test('its export runs under pytest-playwright', async () => {
  const failures = await runPytest({ 'test_flow.py': await exported('python') }, { env: { PASSWORD } });
  assert.deepEqual(failures, { 'test_flow.py': null });
  await app.received(...WHOLE_TEST);
});

test('its export as JavaScript runs under footlight run too', async t => {
  const cwd = await makeProject(t, { 'flow.spec.js': await exported('js') });
  const { status, stdout, stderr } = await runCommand(['run', 'flow.spec.js'], { cwd, env: { PASSWORD } });
  assert.equal(status, 0, stdout + stderr);
  await app.received(...WHOLE_TEST);
});

test('a goal is followed from before the app has drawn', async t => {
  const { console } = await Person.open(t, server.url, app.url, '/');
  const goal =
    'type ada into Email, tick Dark, click Settings, click Item 20, click Log in, check that the page says Welcome';
  const { status, summary } = await console.call('runGoal', { goal });
  assert.equal(status, 'done', summary);
  const events = [['email', 'ada'], ['dark', true], ['settings'], ['Item', 20], ['signIn', 'ada', '']];
  await app.received(['route', '/'], ...events, ['route', '/home']);
});
