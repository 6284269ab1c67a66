// A test shows as passed only if its steps, as they now stand, have each been run once and in order.
import assert from 'node:assert/strict';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, beforeEach, test } from 'node:test';
import { runSpecs } from '../export/playwright';
import { makeFolder, refusal } from '../server/harness';
import { click, clickByHand, OPEN, startGate, startTrail } from '../server/trail';
import { Bench, codes, filesWith, serveProject, statuses, type TestView, untilStored } from './bench';

interface Result extends TestView {
  hasPassed: boolean;
  caveat: string | null;
}

const { site, deeds } = await startTrail({ after });
const gate = await startGate({ after });
const project = await makeFolder({ after });
const server = await serveProject({ after }, project, [site.origin, '--allow-evaluate']);
const bench = await Bench.watch({ after }, server.url);

const [A, B, C] = ['a', 'b', 'c'].map(click);
const PYTHON = 'page.get_by_role("button", name="b").click()';
const MISSING = `await page.locator('#gone').click({ timeout: 100 });`;
const go = (kind = 'all', through?: number) => bench.ask<Result>('runTest', { kind, through });
const now = () => bench.ask<Result>('getTest');
const verify = () => bench.ask<Result>('verifyTest');
const verdicts = (view: TestView) => view.steps.flatMap(step => step.verdict ?? []);

function assertGreen({ hasPassed, summary, caveat }: Result, isGreen = true) {
  assert.equal(hasPassed, isGreen, `${summary} ${caveat}`);
}

/** Puts a test on the disk, as an editor would. */
function writeTest(...steps: string[]) {
  const items = steps.map(code => `- Step\n  \`\`\`js\n  ${code}\n  \`\`\`\n`);
  return writeFile(join(project, 'flow.md'), `---\nformat: 1\n---\n\n${items.join('')}`);
}

async function openTest(...steps: string[]) {
  await writeTest(...steps);
  return (await bench.ask('openTest', { path: 'flow.md' })).steps.map(step => step.id);
}

beforeEach(() => void deeds());

test('a part of a run is no pass, and the whole is', async () => {
  const [, a] = await bench.write(OPEN, A, B);
  for (const view of [await go('debug'), await go('step'), await go('continue', a)]) assertGreen(view, false);
  assertGreen(await go('step'));
  assert.equal(deeds(), 'ab');
  assertGreen(await go('all', a), false);
});

/** Each is made to the steps `open, a, gate, b` once `a` has run. */
const CHANGES: Record<string, (ids: number[]) => Promise<unknown>> = {
  'deleting a step that has run': ([, a]) => bench.edit('delete', { step: a }),
  'editing a step that has run': ([, a]) => bench.edit('update', { step: a, code: C }),
  'moving a step that has run up': ([open, a]) => bench.edit('move', { step: a, before: open }),
  'moving a step that has run to the end': ([, a]) => bench.edit('move', { step: a }),
  'moving a later step above': ([, a, , b]) => bench.edit('move', { step: b, before: a }),
  'adding a step above': ([, a]) => bench.edit('add', { code: C, before: a }),
  'moving the current step to the end': ([, , current]) => bench.edit('move', { step: current }),
  'Undo of an edit from before the run': () => bench.edit('undo'),
};

async function writeForChange() {
  const ids = await bench.write(OPEN, C, gate.code, B);
  await bench.edit('update', { step: ids[1], code: A });
  return ids;
}

for (const [name, change] of Object.entries(CHANGES)) {
  test(`${name} leaves no pass at a pause or during a run`, async () => {
    const ids = await writeForChange();
    await go('all', ids[1]);
    await change(ids);
    assertGreen(await go('continue'), false);

    const again = await writeForChange();
    const [held, running] = [gate.hold(), go()];
    const release = await held;
    await change(again).finally(release);
    assertGreen(await running, false);
  });
}

test('a step that is edited while it runs has not passed', async () => {
  const [, step] = await bench.write(OPEN, gate.code);
  const [held, running] = [gate.hold(), go()];
  const release = await held;
  await bench.edit('update', { step, code: MISSING }).finally(release);
  const view = await running;
  assert.deepEqual([view.hasPassed, statuses(view)], [false, 'passed notRun']);
});

test('a change to steps that are yet to run still lets the test pass', async () => {
  const [, a, b, c] = await bench.write(OPEN, A, B, C, A);
  await go('all', a);
  await bench.edit('update', { step: b, code: A });
  await bench.edit('delete', { step: c });
  assertGreen(await go('continue'));
  assert.equal(deeds(), 'aaa');
});

test('an edit, Undo and Redo each end a pass', async () => {
  const [, a] = await bench.write(OPEN, A);
  for (const [action, params] of [['update', { step: a, code: B }], ['undo'], ['redo']] as const) {
    assertGreen(await go());
    const view = (await bench.edit(action, params)) as Result;
    assert.deepEqual([view.hasPassed, view.summary, statuses(view)], [false, null, 'passed notRun'], action);
  }
  assert.equal(deeds(), 'aba');
});

test('verdicts end with an edit, also one that is made during Verify', async () => {
  const [, , a] = await bench.write(OPEN, gate.code, A);
  const verified = await verify();
  assert.deepEqual([verified.hasPassed, verdicts(verified).length], [true, 3]);
  const edited = (await bench.edit('update', { step: a, code: B })) as Result;
  assert.deepEqual([edited.hasPassed, edited.summary, verdicts(edited)], [false, null, []]);

  const [held, verifying] = [gate.hold(), refusal(verify(), 'INVALID_REQUEST')];
  const release = await held;
  await bench.edit('update', { step: a, code: MISSING }).finally(release);
  await verifying;
  const view = await now();
  assert.deepEqual([view.hasPassed, view.mode, verdicts(view)], [false, 'idle', []]);
});

const HELPS: Record<string, () => Promise<unknown>> = {
  'a click in the console': () => bench.run(C),
  'a click in the live view': () => clickByHand(bench, 'c'),
  "an agent's tap": () => bench.call('tap', { selector: 'text="c"' }),
  'an entry that clicks and then fails': () => bench.submit(`${C} throw new Error('Half')`),
  dispatchEvent: () => bench.run(`locator('#c').dispatchEvent('click')`),
  evaluate: () => bench.run(`locator('#c').evaluate(button => button.click())`),
};

for (const [name, help] of Object.entries(HELPS)) {
  test(`${name} at a pause gives a caveat in place of a pass`, async () => {
    const [, a] = await bench.write(OPEN, A, B);
    await go('all', a);
    await help();
    const view = await go('continue');
    assert.deepEqual([deeds(), view.hasPassed, Boolean(view.caveat)], ['acb', false, true]);
  });
}

test('a look at the page at a pause gives no caveat', async () => {
  const [, a] = await bench.write(OPEN, A, B);
  await go('all', a);
  await bench.run(`await expect(locator('#b')).toBeVisible(); page.title()`);
  assertGreen(await go('continue'));
});

test('a step that had half acted when it failed gives a caveat, until a run from the start', async () => {
  const [, step] = await bench.write(OPEN, `${A}\n${MISSING}`);
  assertGreen(await go(), false);
  await bench.edit('update', { step, code: B });
  const view = await go('continue');
  assert.deepEqual([deeds(), view.hasPassed, Boolean(view.caveat)], ['ab', false, true]);
  assertGreen(await go());
});

test('a file that changes on disk ends the pass, and is what the next run, Verify and export take', async () => {
  await openTest(OPEN, A);
  assertGreen(await go());
  await writeTest(OPEN, B);
  const stale = await now();
  assert.deepEqual([stale.hasPassed, statuses(stale)], [false, 'notRun notRun']);
  assertGreen(await go());
  await writeTest(OPEN, C);
  assertGreen(await verify());
  assert.equal(deeds(), 'abccc');
  await writeTest(OPEN, MISSING);
  assert.match((await bench.ask<{ text: string }>('exportTest', { to: 'js' })).text, /#gone/);
  const view = await now();
  assert.deepEqual([view.hasPassed, verdicts(view)], [false, []]);
  assert.equal((await bench.edit('undo')).isSaved, false);
});

test('a file that changes at a pause is run from its start', async () => {
  const [, a] = await openTest(OPEN, A, B);
  await go('all', a);
  await writeTest(OPEN, C, B);
  assertGreen(await go('continue'));
  assert.equal(deeds(), 'acb');
});

test('a file that changes during a run leaves no pass', async () => {
  await openTest(OPEN, gate.code, A);
  const [held, running] = [gate.hold(), go()];
  const release = await held;
  await writeTest(OPEN, MISSING).finally(release);
  await running;
  assertGreen(await now(), false);
});

test('a file that is broken ends the pass, and its old copy is not run, verified or exported', async () => {
  await openTest(OPEN, A);
  await go();
  await writeFile(join(project, 'flow.md'), '---\nformat: 99\n---\n- Step\n');
  assertGreen(await now(), false);
  for (const [method, params] of [['runTest'], ['verifyTest'], ['exportTest', { to: 'js' }]] as const)
    assert.match((await refusal(bench.call(method, params), 'INVALID_REQUEST')).message, /flow\.md/);
  assert.deepEqual([deeds(), (await now()).hasPassed], ['a', false]);
});

test('a file that is deleted ends the pass, and its steps are kept as unsaved', async () => {
  await openTest(OPEN, A);
  await go();
  await rm(join(project, 'flow.md'));
  const view = await now();
  assert.deepEqual([view.hasPassed, view.isSaved, codes(view)], [false, false, [OPEN, A]], `${view.summary}`);
});

test('Python and shorthand that become a step are exported as code that Playwright runs', async t => {
  const [, ...ids] = await bench.write(OPEN, C, C, C, C);
  const shorthand = `getByRole('button', { name: 'a', exact: true }).click()`;
  for (const code of [PYTHON, shorthand]) {
    await bench.edit('adopt', { step: ids.shift(), code });
    await bench.edit('update', { step: ids.shift(), code });
  }
  for (const description of ['', 'Press']) {
    for (const code of [PYTHON, shorthand]) await bench.edit('add', { description, code });
  }
  assertGreen(await go());
  assert.equal(deeds(), 'bbaababa');
  const { text } = await bench.ask<{ text: string }>('exportTest', { to: 'js' });
  const outcomes = await runSpecs(await makeFolder(t, { 'flow.spec.js': text }), {});
  assert.deepEqual([outcomes['flow.spec.js']?.failure, deeds()], [null, 'bbaababa'], text);
});

test('a step in Python in a file fails without acting, and says what to write', async () => {
  await openTest(OPEN, PYTHON);
  const view = await go();
  assert.deepEqual([view.hasPassed, statuses(view)], [false, 'passed failed']);
  assert.match(`${view.steps[1]?.error?.message}`, /getByRole/);
  assert.equal(deeds(), '');
});

/** Its repair keeps its timeout, which must do for a click on a busy machine. */
const MISSPELT = `await page.getByRole('button', { name: 'Delete acount' }).click({ timeout: 2000 });`;
const DELETE = click('D');

/** The code of the step that the run stops at, and what the person does there. */
const TRIES: Record<string, [string, (step: number) => Promise<unknown>]> = {
  'as it stands': [DELETE, () => bench.submit(DELETE)],
  'in shorthand': [DELETE, () => bench.submit(`locator('#D').click()`)],
  'and then adopted': [
    MISSING,
    async step => {
      const code = 'page.locator("#D").click()';
      await bench.submit(code);
      await bench.submit('page.title()');
      await bench.edit('adopt', { step, code });
    },
  ],
  'and then checked and adopted': [
    MISSING,
    async step => {
      await bench.submit(DELETE);
      await bench.submit(`await expect(page).toHaveTitle('Trail')`);
      await bench.edit('adopt', { step, code: DELETE });
    },
  ],
  'in Python, and then adopted': [
    MISSING,
    async step => {
      const code = 'page.get_by_role("button", name="Delete account").click()';
      await bench.submit(code);
      await bench.edit('adopt', { step, code });
    },
  ],
  'and then repaired to the same': [
    MISSPELT,
    async step => {
      const fix = (await now()).steps[2]?.error?.details.explanation?.suggestions[0]?.entry;
      await bench.run(`${fix}`);
      await bench.edit('repair', { step, suggestion: 0 });
    },
  ],
};

for (const [name, [code, tryIt]] of Object.entries(TRIES)) {
  test(`Continue does not repeat a step that was done in the console ${name}`, async () => {
    const [, a, step] = await bench.write(OPEN, A, code, B);
    await go('all', code === DELETE ? a : undefined);
    await tryIt(step);
    const view = await go('continue');
    assert.deepEqual([deeds(), statuses(view)], ['aDb', 'passed passed passed passed']);
    assertGreen(view);
  });
}

test('Continue does not repeat the last step either, once it was done in the console', async () => {
  const [, a] = await bench.write(OPEN, A, B);
  await go('all', a);
  await bench.submit(B);
  assertGreen(await go('continue'));
  assert.equal(deeds(), 'ab');
});

test('a step that was done in the console, and is then changed, leaves no pass', async () => {
  const [, a, b] = await bench.write(OPEN, A, B, C);
  await go('all', a);
  await bench.submit(B);
  await bench.edit('update', { step: b, code: MISSING });
  assertGreen(await go('continue'), false);
});

test('a step sees no variable of the console or of an earlier run', async () => {
  await bench.run(`const target = '#a'`);
  const [, declares] = await bench.write(OPEN, `const other = '#b';`, `await page.locator(other).click();`);
  assertGreen(await go());
  assert.equal(await bench.value('other + target'), '#b#a');
  await bench.edit('delete', { step: declares });
  assert.match(`${(await go()).steps[1]?.error?.message}`, /other is not defined/);
  await bench.write(OPEN, `await page.locator(target).click();`);
  assert.match(`${(await go()).steps[1]?.error?.message}`, /target is not defined/);
  assert.equal(deeds(), 'b');
});

test("a console's timer does not act in a run", async () => {
  await bench.run(`void setInterval(() => globalThis.isRunning && page.locator('#c').click(), 1)`);
  await bench.write(OPEN, `globalThis.isRunning = true; await page.waitForTimeout(50);`, A);
  assertGreen(await go());
  assert.equal(deeds(), 'a');
});

test('a number that is checked for in words is not found inside a longer one', async () => {
  const check = async (total: string, words: string) => {
    await bench.write(`await page.setContent('<p>${total}</p>');`);
    await bench.edit('add', { description: `check that the page says ${words}` });
    return go();
  };
  assertGreen(await check('Total: 50', 'Total: 5'), false);
  assertGreen(await check('Total: 5 props', 'Total: 5'));
  assert.match(JSON.stringify((await check('Total: 5', 'Total: 5')).steps[1]), /'Total: 5', \{ exact: true \}/);
});

test('cookies that are read are shown, and not stored', async () => {
  await bench.run(`await page.goto('/'); await page.evaluate(() => (document.cookie = 'sid=' + 'f3a9'.repeat(4)))`);
  assert.match(JSON.stringify(await bench.submit(`await context.cookies() // mark`)), /f3a9f3a9/);
  await untilStored(join(project, '.footlight/sessions/default'), '// mark');
  assert.deepEqual(await filesWith(project, 'f3a9f3a9'), []);
});
