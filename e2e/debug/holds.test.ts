// Where `footlight debug` holds a test of Playwright Test, and what the console can do there.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Explanation } from '../../clients/typescript/src/generated';
import { PUBLISH_POINT, startApp } from '../run/app';
import { IMPORTS, lineOf, makeProject, PLAYWRIGHT_TEST, takeNotes } from '../run/project';
import { refusal } from '../server/harness';
import { startGate } from '../server/trail';
import { eventually } from '../support/deadline';
import { debugConfigOf, firstSuggestion, placeOf, startDebug, startRunDebug } from './harness';

const TEST_TIMEOUT_MS = 6000;

test("at page.pause() the console is on the test's page, and the clock stands still", async t => {
  const app = await startApp(t);
  const files = {
    'package.json': '{ "type": "module" }',
    'playwright.config.ts': debugConfigOf(app.origin, { use: { testIdAttribute: 'data-qa' } }),
    'a.spec.ts': `${IMPORTS}
      test('edits', async ({ page }) => {
        test.setTimeout(${TEST_TIMEOUT_MS});
        await page.route('**/price', route => route.fulfill({ body: 'A mock price' }));
        await page.goto('/login');
        await page.getByLabel('Name').fill('from the test');
        const saving = page.waitForResponse(/did.save/, { timeout: ${TEST_TIMEOUT_MS - 1000} });
        await page.pause();
        await page.getByTestId('keep').click();
        note('saved', [(await saving).status(), await page.getByLabel('Name').inputValue()]);
      });
      test('asks for help', async ({ page }) => {
        await page.goto('/');
        const opening = page.waitForEvent('popup', { timeout: 30_000 });
        await page.getByText('Help').click();
        const popup = await opening;
        await popup.waitForLoadState();
        await popup.pause();
        console.log('the popup', 'is done');
      });`,
  };
  const cwd = await makeProject(t, files);
  const debug = await startDebug(t, cwd, ['npx', 'playwright', 'test']);
  const { session, client } = debug;

  const halt = await debug.nextHalt({ reason: 'pause', place: placeOf(files, 'a.spec.ts', 'page.pause') });
  const outlasting = sleep(TEST_TIMEOUT_MS + 500);
  assert.match(halt.test, /edits/);
  assert.ok(!halt.error);

  await t.test('with its state, cookies, mocks and test-id attribute', async () => {
    assert.equal(await session.value("page.getByLabel('Name').inputValue()"), 'from the test');
    assert.deepEqual(await session.value('(await context.cookies()).map(cookie => cookie.value)'), ['ann']);
    assert.equal(await session.value("page.getByTestId('keep').innerText()"), 'Save');
    await session.run("await page.getByRole('button', { name: 'Quote' }).click()");
    await session.run("await expect(page.getByRole('status')).toHaveText('A mock price')");
  });
  await t.test('with the picker and the explanations', async () => {
    const { candidates } = await client.call<{ candidates: { code: string }[] }>('suggestLocators', PUBLISH_POINT);
    assert.match(candidates[0]?.code ?? '', /getByRole\('button', \{ name: 'Publish' \}\)/);
    const explanation = await client.call<Explanation>('explainLocator', { code: "page.getByTestId('kep')" });
    assert.equal(explanation.count, 0);
    assert.match(JSON.stringify(explanation.suggestions), /getByTestId\('keep'\)/);
  });
  await refusal(session.run("throw new Error('a slip')"), 'SCRIPT_ERROR');
  await session.run("await page.getByLabel('Name').fill('from the console')");
  await outlasting;
  assert.deepEqual(app.deeds(), []);
  await debug.resume();

  await debug.nextHalt({ reason: 'pause', place: placeOf(files, 'a.spec.ts', 'popup.pause') });
  await session.run("await page.getByRole('button', { name: 'Thanks' }).click()");
  await debug.resume();

  const { status, output } = await debug.end();
  assert.deepEqual([status, app.deeds()], [0, ['save', 'thanks']], output);
  assert.deepEqual(await takeNotes(cwd), { saved: [200, 'from the console'] });
  assert.match(output, /the popup is done[^]*2 passed/);
  assert.doesNotMatch(output, /^Not a pass/m);
});

test('breakpoints, steps, the source and the call log', async t => {
  const [app, gate] = [await startApp(t), await startGate(t)];
  const files = {
    'playwright.config.ts': debugConfigOf(app.origin),
    'private.txt': 'On no stack',
    'pages/form.ts': `export class Form {
      constructor(readonly page) {}
      async press(name: string) {
        await this.page.getByRole('button', { name }).click();
      }
    }`,
    'a.spec.ts': `${IMPORTS}
      import { Form } from './pages/form';
      test('walks', async ({ page }) => {
        await page.goto('/');
        await test.step('Outer', async () => {
          await test.step('Inner', async () => {
            await new Form(page).press('Save');
          });
        });
        await page.getByText('Publish').click();
        await page.getByText('Archive').click();
        await page.getByLabel('Name').fill('Ann');
        await page.getByLabel('Name').clear();
        const waiting = page.getByText('At last').waitFor({ timeout: 0 });
        ${gate.code}
        await page.setContent('At last');
        await waiting;
      });`,
  };
  const inSpec = (text: string) => ({ path: 'a.spec.ts', line: lineOf(files['a.spec.ts'], text) });
  const inForm = { path: 'pages/form.ts', line: lineOf(files['pages/form.ts'], 'click') };
  const at = ({ path, line }: typeof inForm) => `${path}:${line}`;
  const flags = [inForm, inSpec('clear')].flatMap(place => ['--break', at(place)]);
  const debug = await startDebug(t, await makeProject(t, files), PLAYWRIGHT_TEST, flags);
  const { client, session } = debug;
  await client.call('watch');

  const code = "await page.getByRole('button', { name: 'Save' }).click();";
  const { stack } = await debug.nextHalt({ reason: 'breakpoint', place: at(inForm), code });
  assert.deepEqual(app.deeds(), []);
  assert.deepEqual(stack.slice(0, 2).map(at), [inForm, inSpec('new Form')].map(at));
  assert.match(stack[0]?.function ?? '', /press/);
  await t.test('only the files on the stack can be read', async () => {
    for (const path of ['pages/form.ts', 'a.spec.ts'] as const)
      assert.equal((await client.call<{ text: string }>('getSource', { path })).text, files[path]);
    for (const path of ['private.txt', 'pages/../private.txt'])
      await refusal(client.call('getSource', { path }), 'INVALID_REQUEST', 'NOT_ALLOWED');
  });

  await debug.resume({ action: 'step' });
  await debug.nextHalt({ reason: 'step', place: at(inSpec('Publish')) });
  assert.deepEqual(app.deeds(), ['save']);
  await client.call('setBreakpoint', { ...inSpec('fill'), on: true });
  await client.call('setBreakpoint', { ...inSpec('clear'), on: false });
  await debug.resume();
  await debug.nextHalt({ reason: 'breakpoint', place: at(inSpec('fill')) });
  assert.deepEqual(app.deeds(), ['publish', 'archive']);

  const callAt = (place: typeof inForm) => debug.calls().find(call => call.place === at(place));
  await t.test('each call is logged with its place and steps', async () => {
    const [inner, outside] = await eventually('calls in the log', () => {
      const calls = [callAt(inForm), callAt(inSpec('Publish'))];
      return calls.every(call => call?.status === 'done') ? calls : undefined;
    });
    assert.match(inner?.title ?? '', /Save/);
    assert.deepEqual([inner?.steps, outside?.steps ?? []], [['Outer', 'Inner'], []]);
  });

  const [open] = await Promise.all([gate.hold(), debug.resume()]);
  await t.test('a call that waits says for what', async () => {
    await eventually('log of the wait', () => /waiting for.*At last/.test(callAt(inSpec('waitFor'))?.log.join() ?? ''));
  });
  await t.test('while the test runs, actions are refused', async () => {
    assert.equal(await debug.currentHalt(), undefined);
    await refusal(session.run("await page.getByText('Publish').click()"), 'INVALID_REQUEST', 'NOT_ALLOWED');
  });
  open();
  const { status, output } = await debug.end();
  assert.deepEqual([status, app.deeds()], [0, []], output);
});

test('failures are held before they reach the test, once, unless the test expects them', async t => {
  const app = await startApp(t);
  const files = {
    'playwright.config.ts': debugConfigOf(app.origin),
    'a.spec.ts': `${IMPORTS}
      test.beforeEach(({ page }) => page.goto('/'));
      test.afterEach(({ page }, { title, status }) => note(title, [status, page.isClosed()]));
      test('expects failures', async ({ page }) => {
        let tries = 0;
        const late = () => page.getByText(++tries % 2 ? 'Not yet' : 'Save').innerText({ timeout: tries % 2 ? 50 : 30_000 });
        await expect(late).toPass();
        await expect.poll(() => late().catch(() => 'none')).toBe('Save');
        note('tries', tries);
      });
      test('is known to fail', async ({ page }) => {
        test.fail();
        await page.getByText('Known').click({ timeout: 50 });
      });
      test('catches', async ({ page }) => {
        for (const round of [1, 2, 3, 4])
          await page.getByText('Banner ' + round).click({ timeout: 50 }).catch(error => note('round ' + round, error.name));
        await page.waitForURL('/elsewhere', { timeout: 50 }).catch(() => {});
        await page.waitForResponse('/nothing', { timeout: 50 }).catch(() => {});
        await page.getByLabel('Name').fill('still here');
        expect(1 + 1).toBe(3);
      });
      test('asserts', async ({ page }) => {
        await expect.soft(page.getByText('Softly')).toBeVisible({ timeout: 50 });
        const [status, wanted] = [page.getByRole('status'), 'Saved'];
        await expect(status).toHaveText(wanted);
      });
      test('waits', async ({ page }) => {
        test.setTimeout(${TEST_TIMEOUT_MS});
        await page.getByRole('button', { name: 'Sav e' }).click({ timeout: 0 });
      });`,
  };
  const cwd = await makeProject(t, files);
  const debug = await startDebug(t, cwd, PLAYWRIGHT_TEST);
  const at = (text: string) => placeOf(files, 'a.spec.ts', text);

  const first = await debug.nextHalt({ reason: 'call', place: at('Banner'), canRetry: true, canSkip: true });
  assert.match(first.code, /^await page\.getByText\('Banner 1'\)\.click\(/);
  assert.match(first.error?.message ?? '', /Timeout 50ms exceeded/);
  assert.deepEqual(await takeNotes(cwd), {
    tries: 4,
    'expects failures': ['passed', false],
    'is known to fail': ['failed', false],
  });
  await debug.resume();
  assert.match((await debug.nextHalt({ place: at('Banner') })).code, /Banner 2/);
  await debug.resume({ action: 'continue', always: true });

  for (const call of ['waitForURL', 'waitForResponse']) {
    await debug.nextHalt({ reason: 'call', place: at(call) });
    await debug.resume();
  }

  const plain = await debug.nextHalt({ reason: 'test', place: at('1 + 1'), canRetry: false, canSkip: false });
  assert.match(plain.error?.message ?? '', /Expected: 3/);
  assert.equal(await debug.session.value("page.getByLabel('Name').inputValue()"), 'still here');
  // The errors have reached the test as they were, and its afterEach has not run.
  assert.deepEqual(await takeNotes(cwd), Object.fromEntries([1, 2, 3, 4].map(n => [`round ${n}`, 'TimeoutError'])));
  await debug.resume();

  await debug.nextHalt({ reason: 'call', place: at('Softly') });
  await debug.resume();
  const code = "await expect(page.getByRole('status')).toHaveText('Saved');";
  const assertion = await debug.nextHalt({ reason: 'call', place: at('toHaveText'), code });
  assert.equal(assertion.error?.details?.explanation?.count, 1);
  await debug.resume();

  const waiting = await debug.nextHalt({ reason: 'timeout', place: at('Sav e'), canRetry: true });
  assert.match(firstSuggestion(waiting), /name: 'Save'/);
  await debug.resume();

  const { status, output } = await debug.end();
  assert.equal(status, 1, output);
  assert.match(output, /3 failed[^]*2 passed/);
  assert.deepEqual(Object.keys(await takeNotes(cwd)), ['catches', 'asserts', 'waits']);
});

test('with several workers the holds come one after another, each on its own page', async t => {
  const app = await startApp(t);
  const cwd = await makeProject(t, {
    'playwright.config.ts': debugConfigOf(app.origin, { workers: 2, fullyParallel: true }),
    'a.spec.ts': `${IMPORTS}
      for (const [name, other] of [['Publish', 'Archive'], ['Archive', 'Publish']]) test(name, async ({ page }) => {
        await page.goto('/?' + name);
        // So that both want to be held at once.
        fs.writeFileSync(name, '');
        while (!fs.existsSync(other)) await new Promise(resolve => setTimeout(resolve, 10));
        await page.pause();
        await page.getByText(name).click();
      });`,
  });
  const debug = await startDebug(t, cwd, PLAYWRIGHT_TEST);
  const held: string[] = [];
  while (held.length < 2) {
    const halt = await debug.nextHalt({ reason: 'pause' });
    const name = /Publish|Archive/.exec(halt.test)?.[0] ?? halt.test;
    assert.equal(await debug.session.value('page.url()'), `${app.origin}/?${name}`);
    const expected = held.map(each => `/did?${each.toLowerCase()}`);
    const done = () => app.requests.filter(url => url.startsWith('/did?'));
    await eventually('click of the test that went on', () => done().length >= expected.length);
    assert.deepEqual([done(), (await debug.currentHalt())?.id], [expected, halt.id]);
    held.push(name);
    await debug.resume();
  }
  const { status, output } = await debug.end();
  assert.deepEqual(
    [status, held.sort(), app.deeds().sort()],
    [0, ['Archive', 'Publish'], ['archive', 'publish']],
    output,
  );
});

test('run --debug holds too, with the flags of run', async t => {
  const [other, app] = [await startApp(t), await startApp(t)];
  const files = {
    'playwright.config.ts': debugConfigOf(other.origin),
    'form.ts': "export class Form { name; constructor(page) { this.name = page.getByLabel('Name') } }",
    'a.spec.ts': `${IMPORTS}
      import { Form } from './form';
      test('is left out', ({ page }) => page.pause());
      test('is chosen', async ({ page }) => {
        await page.goto('/');
        await new Form(page).name.fill('from the test');
        await page.getByRole('button', { name: 'Sav e' }).click({ timeout: 50 });
      });`,
  };
  const debug = await startRunDebug(t, await makeProject(t, files), ['--grep', 'chosen', '--base-url', app.origin]);
  await debug.nextHalt({ reason: 'call', place: placeOf(files, 'a.spec.ts', 'Sav e') });
  const name = await debug.session.value("import { Form } from './form'; new Form(page).name.inputValue()");
  assert.deepEqual([name, other.requests], ['from the test', []]);
  await debug.resume();
  const { status, output } = await debug.end();
  assert.equal(status, 1, output);
  assert.match(output, /1 failed/);
});

test('pause holds a call that is merely waiting, with its explanation, and Continue lets it wait on', async t => {
  const app = await startApp(t);
  const cwd = await makeProject(t, {
    'playwright.config.ts': debugConfigOf(app.origin, { timeout: 0, use: { actionTimeout: 0 } }),
    'a.spec.ts': `${IMPORTS}
      test('waits', async ({ page }) => {
        await page.goto('/');
        await page.getByRole('button', { name: 'Sav e' }).click();
      });`,
  });
  const run = await startDebug(t, cwd, PLAYWRIGHT_TEST, ['--allow-evaluate']);
  await run.client.call('watch');
  await eventually('the waiting call', () => run.calls().some(call => call.log.join().includes('Sav e')));
  await run.resume({ action: 'pause' });
  const halt = await run.nextHalt({ reason: 'pause', place: 'a.spec.ts:4' });
  assert.match(halt.error?.message ?? '', /^click is still waiting/);
  assert.equal(firstSuggestion(halt), "page.getByRole('button', { name: 'Save' })");

  await run.session.run("await page.getByText('Save').evaluate(button => (button.textContent = 'Sav e'))");
  await run.resume();
  assert.deepEqual([(await run.end()).status, app.deeds()], [0, ['save']]);
});
