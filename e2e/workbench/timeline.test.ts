// The Test tab: editing, running, pausing, repairing and verifying.
import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { after, test } from 'node:test';
import { makeFolder, refusal, startSite } from '../server/harness';
import { eventually } from '../support/deadline';
import { listen } from '../support/site';
import { Bench, codes, serveProject, statuses } from './bench';

const buttons = ['a', 'b', 'c', 'Save order'].map(
  name => `<button id="${name[0]}" onclick="document.title += '${name[0]}'">${name}</button>`,
);
const site = await startSite(
  { after },
  { '/': `${buttons.join('')}<p data-testid=total>Total: 6</p><h1>Order 18</h1><ul><li>Ink<li>Pen</ul>` },
);
const server = await serveProject({ after }, await makeFolder({ after }), [site.origin]);
const bench = await Bench.watch({ after }, server.url);

const OPEN = `await page.goto('/');`;
const BRIEFLY = '{ timeout: 100 }';
const click = (name: string) => `await page.locator('#${name}').click();`;
const [A, B, C] = [click('a'), click('b'), click('c')];
/** The buttons that have been clicked, in order. */
const trail = () => bench.value('page.title()');
const go = (kind: string, through?: number) => bench.ask('runTest', { kind, through });

test('steps are added, changed, moved and deleted, and each change can be undone', async () => {
  const [a, b, c] = await bench.write(A, B, C);
  await bench.edit('move', { step: c, before: a });
  await bench.edit('update', { step: b, code: OPEN });
  assert.deepEqual(codes(await bench.edit('delete', { step: a })), [C, OPEN]);
  assert.deepEqual(codes(await bench.edit('undo')), [C, A, OPEN]);
  assert.deepEqual(codes(await bench.edit('undo')), [C, A, B]);
  assert.deepEqual(codes(await bench.edit('redo')), [C, A, OPEN]);
  await refusal(bench.edit('delete', { step: 1 }), 'INVALID_REQUEST');
  await refusal(bench.edit('update', { step: a, description: ' ', code: '' }), 'INVALID_REQUEST');
  assert.deepEqual(codes(await bench.ask('getTest')), [C, A, OPEN]);
});

test('an entry of the call log is added only on request, as plain Playwright with words', async () => {
  await bench.write(OPEN);
  await go('all');
  await bench.submit(`page.get_by_role("button", name="Save order").click()`);
  assert.deepEqual(codes(await bench.ask('getTest')), [OPEN]);
  await bench.command('/add');
  const added = (await bench.ask('getTest')).steps[1];
  assert.match(`${added?.code}`, /^await page\.getByRole\(.button., \{ name: .Save order. \}\)\.click\(\);$/);
  assert.match(`${added?.description}`, /Click.*Save order/);
});

test('each run starts in a fresh context', async () => {
  await bench.run(`context.addCookies([{ name: 'old', value: '1', url: '${site.origin}' }])`);
  await bench.write(OPEN, 'expect(await context.cookies()).toEqual([]);');
  assert.equal((await go('all')).summary, 'Passed: 2 steps.');
});

test('run to here, step, a breakpoint and continue each run every step once', async () => {
  const [, a, b, , last] = await bench.write(OPEN, A, B, C, A);
  await bench.edit('breakpoint', { step: last, on: true });
  const paused = await go('all', a);
  assert.deepEqual([paused.mode, paused.next, await trail()], ['paused', b, 'a']);
  assert.equal(statuses(await go('step')), 'passed passed passed notRun notRun');
  assert.deepEqual([(await go('continue')).next, await trail()], [last, 'abc']);
  assert.deepEqual([(await go('continue')).mode, await trail()], ['idle', 'abca']);
});

test('a step of words alone is resolved when it runs, and keeps its words', async () => {
  await bench.write(OPEN);
  await bench.edit('add', { description: 'Click "Save order"' });
  assert.deepEqual([codes(await go('all')), await trail()], [[OPEN, ''], 'S']);
  assert.match(await bench.command('/export js'), /getByRole\('button', \{ name: 'Save order' \}\)\.click/);
});

test('run to a step that has already run starts over', async () => {
  const [, a, b] = await bench.write(OPEN, A, B, C);
  await go('all', b);
  await go('continue', a);
  assert.equal(await trail(), 'a');
});

test('a paused run goes on with the steps as they have been edited', async () => {
  const [, a, b, c] = await bench.write(OPEN, A, B, C);
  await go('all', a);
  await bench.edit('delete', { step: b });
  await bench.edit('add', { code: A, before: c });
  await bench.edit('update', { step: c, code: B });
  assert.deepEqual([(await go('continue')).summary, await trail()], ['Passed: 4 steps.', 'aab']);
});

test('a step that was moved above the pause is not counted as passed', async () => {
  const [, a, , c] = await bench.write(OPEN, A, B, C);
  await go('all', a);
  await bench.edit('move', { step: c, before: a });
  const view = await go('continue');
  assert.equal(statuses(view), 'passed notRun passed passed');
  assert.notEqual(view.summary, 'Passed: 4 steps.');
});

test('record from here puts new steps after that one, and leaves the console out', async () => {
  const [, a] = await bench.write(OPEN, A, C);
  await bench.ask('startRecording', { after: a });
  await bench.click('#b');
  await bench.run(A);
  await refusal(go('all'), 'INVALID_REQUEST');
  await bench.ask('stopRecording');
  assert.deepEqual([(await go('continue')).steps.length, await trail()], [4, 'abac']);
  await go('all');
  assert.equal(await trail(), 'abc');
});

test('record from a step that was edited during the pause runs it as it now is', async () => {
  const [, a] = await bench.write(OPEN, A, C);
  await go('all', a);
  await bench.edit('update', { step: a, code: B });
  await bench.ask('startRecording', { after: a });
  await bench.ask('stopRecording');
  assert.equal(await trail(), 'b');
});

test('a failed step waits on its page, and is repaired only on request', async () => {
  const broken = `await page.getByRole('button', { name: 'Save ordre' }).click(${BRIEFLY});`;
  const [, , step] = await bench.write(OPEN, A, broken, C);
  const failed = await go('all');
  assert.deepEqual([statuses(failed), failed.next, codes(failed)[2]], ['passed passed failed notRun', step, broken]);
  await bench.run(B);
  const repaired = broken.replace('ordre', 'order');
  assert.equal(codes(await bench.edit('repair', { step, suggestion: 0 }))[2], repaired);
  await bench.edit('update', { step, code: repaired.replace(BRIEFLY, '') });
  assert.deepEqual([(await go('continue')).summary, await trail()], ['Passed: 4 steps.', 'abSc']);
});

/** The repairs on offer for a step that fails on the page as it is. */
async function repairsOf(code: string): Promise<string[]> {
  const [step] = (await bench.ask('getTest')).steps.slice(-1);
  await bench.edit('update', { step: step?.id, code });
  const error = (await go('continue')).steps.at(-1)?.error;
  assert.ok(error, code);
  return error.details.explanation?.suggestions.map(fix => fix.entry) ?? [];
}

test('a repair never changes an expected value', async t => {
  await bench.write(OPEN, A);
  const wrongResults = [
    `await expect(page.getByTestId('total')).toHaveText('Total: 5', ${BRIEFLY});`,
    `await expect(page.getByText('Total: 5')).toBeVisible(${BRIEFLY});`,
    `await expect(page.getByText('Total: 5'), 'the sum').toBeVisible(${BRIEFLY});`,
    `await expect.soft(page.getByText('Total: 5')).toBeVisible(${BRIEFLY});`,
    `await expect(page.getByText('Total: 5')).not.toBeHidden(${BRIEFLY});`,
    `await expect(page.getByText('Total: 5')).toContainText('Total', ${BRIEFLY});`,
    `await expect(page.getByText(/Total: 5/)).toBeVisible(${BRIEFLY});`,
    `await expect(page.locator('p').filter({ hasText: 'Total: 5' })).toBeVisible(${BRIEFLY});`,
    `await expect(page.locator('p:has-text("Total: 5")')).toHaveCount(1, ${BRIEFLY});`,
    `await page.getByText('Total: 5').waitFor(${BRIEFLY});`,
    `await expect(page.getByRole('heading', { name: 'Order 17' })).toBeVisible(${BRIEFLY});`,
    `await expect(page.getByRole('listitem')).toHaveCount(1, ${BRIEFLY});`,
  ];
  for (const code of wrongResults) {
    await t.test(code, async () => {
      const expected = /Total: 5|Order 17/.exec(code)?.[0];
      const repairs = await repairsOf(code);
      assert.deepEqual(expected ? repairs.filter(repair => !repair.includes(expected)) : repairs, []);
    });
  }
  const misspelt = `await expect(page.getByTestId('totl')).toHaveText('Total: 6', ${BRIEFLY});`;
  assert.equal((await repairsOf(misspelt))[0], misspelt.replace('totl', 'total'));
  assert.deepEqual(await repairsOf(misspelt.replace('Total: 6', 'Total: 5')), [], 'it would fail with the fix too');
});

test('Verify marks the step that passes only sometimes, and leaves the session alone', async t => {
  const [, step] = await bench.write(OPEN, A, B);
  await go('all');
  let visits = 0;
  const flaky = await listen(
    createServer((_request, response) => response.writeHead(++visits === 2 ? 500 : 200).end()),
  );
  t.after(flaky.close);
  const url = `http://127.0.0.1:${flaky.port}`;
  await bench.edit('update', { step, code: `await expect(await page.request.get('${url}')).toBeOK();` });
  const view = await bench.ask('verifyTest');
  assert.equal(view.summary, 'Passed 2 of 3 runs. Step 2 is unsteady.');
  assert.deepEqual(
    view.steps.map(({ verdict }) => `${verdict?.passed}/${verdict?.reached}`),
    ['3/3', '2/3', '2/2'],
  );
  assert.equal(await trail(), 'ab');
  const again = await bench.ask('verifyTest');
  assert.deepEqual([again.summary, again.steps[1]?.error], ['Passed 3 of 3 runs.', null]);
});

test('cancel stops a run at its step, which can then go on', async () => {
  const [, step] = await bench.write(OPEN, `await page.locator('#never').click({ timeout: 0 });`, B);
  const stopped = refusal(go('all'), 'CANCELLED');
  await eventually('second step', async () => (await bench.ask('getTest')).steps[1]?.status === 'running');
  await bench.call('cancel');
  await stopped;
  await bench.edit('update', { step, code: A });
  await go('continue');
  assert.equal(await trail(), 'ab');
});
