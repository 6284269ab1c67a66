// A run that was mended is a pass only if the saved source would be one.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test, type TestContext } from 'node:test';
import { startApp } from '../run/app';
import { IMPORTS, linkPlaywright, PLAYWRIGHT_TEST } from '../run/project';
import { makeFolder } from '../server/harness';
import { debugConfigOf, startDebug } from './harness';

/** Playwright's stacks put brackets around a path. */
const FOLDER = 'copy (1)';
const SECRET = 'k3y-0f-the-environment';

/** The body starts on line 3, on a page with the rows `.new`, each with a button that tells its row's name. */
async function debugBody(t: TestContext, body: string, flags: string[] = []) {
  const app = await startApp(t);
  const row = (name: string) =>
    `<p class=new id=${name}><input required><button onclick=tell(parentNode.id)>${name}</button></p>`;
  const spec = `${IMPORTS}
    test('a', async ({ page }) => { await page.goto('/'); await page.evaluate(html => (document.body.innerHTML = html), '${row('a')}${row('b')}');
      ${body}
    });`;
  const root = await makeFolder(t, {
    [`${FOLDER}/playwright.config.ts`]: debugConfigOf(app.origin),
    [`${FOLDER}/a.spec.ts`]: spec,
  });
  const cwd = join(root, FOLDER);
  await linkPlaywright(cwd);
  const debug = await startDebug(t, cwd, PLAYWRIGHT_TEST, flags, { API_KEY: SECRET });
  const retry = (locator?: string, save = false) => debug.resume({ action: 'retry', locator, save });
  return { app, debug, retry, spec, saved: () => readFile(join(cwd, 'a.spec.ts'), 'utf8') };
}

test('a fix to a parent locator holds for all that is made from it', async t => {
  const { app, debug, retry, spec, saved } = await debugBody(
    t,
    `const rows = page.locator('.old');
      await rows.getByText('a').click();
      await rows.getByText('b').click();
      await expect(rows).toHaveCount(0);`,
  );
  await debug.nextHalt({ place: 'a.spec.ts:4' });
  await retry("locator('.new').getByText('a')", true);
  await debug.nextHalt({ place: 'a.spec.ts:6', code: "await expect(page.locator('.new')).toHaveCount(0);" });
  await debug.resume();
  assert.deepEqual(
    [(await debug.end()).status, app.deeds(), await saved()],
    [1, ['a', 'b'], spec.replace('.old', '.new')],
  );
});

for (const [name, before, after] of [
  ['before the fix', 'await expect(rows).toHaveCount(0);', ''],
  ['inside another', '', "await expect(page.locator('body').filter({ has: rows })).toHaveCount(0);"],
]) {
  test(`a saved locator that was used as it was, ${name}, is no pass`, async t => {
    const { debug, retry } = await debugBody(
      t,
      `const rows = page.locator('.old');
      ${before}
      await rows.getByText('a').click();
      ${after}`,
    );
    await debug.nextHalt({ place: 'a.spec.ts:5' });
    await retry("locator('.new').getByText('a')", true);
    const { status, output } = await debug.end();
    assert.equal(status, 1, output);
    assert.match(output, /Not a pass: the locator at a\.spec\.ts:3 is saved, but other calls have used it as it was/);
  });
}

test("a plain retry goes back to the call's own locator", async t => {
  const { app, debug, retry } = await debugBody(t, "await page.locator('#old').click();");
  await debug.nextHalt();
  await retry("locator('#a input:valid + *')");
  await debug.nextHalt();
  await debug.session.run("await page.locator('#a input').fill('late')");
  await retry();
  await debug.nextHalt({ code: "await page.locator('#old').click();" });
  await debug.resume();
  assert.deepEqual([(await debug.end()).status, app.deeds()], [1, []]);
});

test('a fix that is saved does not excuse one beside it that is not', async t => {
  const { debug, retry } = await debugBody(
    t,
    `await Promise.all([
      expect(page.locator('#x')).toBeVisible(),
      expect(page.locator('#y')).toBeVisible(),
    ]);`,
  );
  await debug.nextHalt();
  await retry("locator('#a')");
  await debug.nextHalt();
  await retry("locator('#b')", true);
  const { status, output } = await debug.end();
  assert.equal(status, 1, output);
  assert.match(output, /was not saved\. It should be page\.locator\('#a'\)/);
});

test('a breakpoint on a wait holds back the action that it waits for', async t => {
  const body = `const told = page.waitForRequest('**/did?a');
      await page.getByText('a', { exact: true }).click();
      await told;`;
  const { app, debug } = await debugBody(t, body, ['--break', 'a.spec.ts:3']);
  await debug.nextHalt({ reason: 'breakpoint', place: 'a.spec.ts:3' });
  await debug.session.run('await page.waitForTimeout(500)');
  assert.deepEqual(app.deeds(), []);
  await debug.resume();
  assert.deepEqual([(await debug.end()).status, app.deeds()], [0, ['a']]);
});

test('a secret of the environment is a variable in the held call, which can be run', async t => {
  const { debug } = await debugBody(t, "await page.locator('#c input').fill(process.env.API_KEY);");
  const halt = await debug.nextHalt();
  assert.ok(!JSON.stringify(halt).includes(SECRET), JSON.stringify(halt));
  await debug.session.run(halt.code.replace('#c', '#a'));
  assert.equal(await debug.session.value("(await page.locator('#a input').inputValue()).length"), SECRET.length);
});
