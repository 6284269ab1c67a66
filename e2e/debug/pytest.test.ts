// `footlight debug` on pytest-playwright.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import type { SourceEdit } from '../../clients/typescript/src/generated';
import { PUBLISH_POINT, startApp } from '../run/app';
import { FAILED_SAVE, NEAR_MISS, startCustomers } from '../run/customers';
import { makeFolder } from '../server/harness';
import { runToEnd } from '../support/process';
import { ensurePython } from '../support/pytest';
import { CONFTEST, firstReason, firstSuggestion, placeOf, recordClick, startDebug } from './harness';

const RESPONSE_TIMEOUT_MS = 4000;
const python = await ensurePython();
const pytestArgs = (baseUrl: string) => ['-m', 'pytest', '--base-url', baseUrl];

test('a locator is mended and saved, steps are inserted, and the test then passes on plain pytest', async t => {
  const app = await startApp(t);
  const files = {
    'conftest.py': CONFTEST,
    'form.py': `class Form:
    def __init__(self, page):
        self.unused = page.get_by_role("button", name="Sav e")
        self.é, self.save_button = "😀", page.get_by_role("button", name="Sav e")  # The one that is held

    def save(self):
        self.save_button.click()
`,
    'test_form.py': `from form import Form


def test_saves(page):
    form = Form(page)
    form.save()
    form.save()
    page.get_by_text("Archive").click()
`,
  };
  const cwd = await makeFolder(t, files);
  const lastLine = placeOf(files, 'test_form.py', 'Archive');
  const debug = await startDebug(t, cwd, [python, ...pytestArgs(app.origin)], ['--break', lastLine]);

  const halt = await debug.nextHalt({
    reason: 'call',
    place: placeOf(files, 'form.py', '.click()'),
    code: "await page.getByRole('button', { name: 'Sav e' }).click();",
  });
  assert.match(halt.test, /test_saves/);
  assert.deepEqual(
    halt.stack.slice(0, 2).map(({ path, line }) => `${path}:${line}`),
    [halt.place, 'test_form.py:6'],
  );
  assert.match(firstSuggestion(halt), /name: 'Save'/);
  // Either language may be given, and the file's is written.
  const locator = 'get_by_role("button", name="Save")';
  const preview = await debug.client.call<SourceEdit>('previewFix', { locator: firstSuggestion(halt) });
  assert.deepEqual([preview.place, preview.problem], [placeOf(files, 'form.py', 'is held'), null]);
  assert.ok(preview.after.includes(locator), preview.after);
  await debug.resume({ action: 'retry', locator, save: true });

  await debug.nextHalt({ reason: 'breakpoint', place: lastLine });
  await recordClick(debug, PUBLISH_POINT);
  await debug.client.call('insertSteps');
  await debug.resume();

  const DEEDS = ['save', 'save', 'publish', 'archive'];
  const { status, output } = await debug.end();
  assert.deepEqual([status, app.deeds()], [0, DEEDS], output);
  const read = (path: string) => readFile(join(cwd, path), 'utf8');
  assert.equal(await read('form.py'), files['form.py'].replace('"Sav e")  #', '"Save")  #'));
  assert.equal(
    await read('test_form.py'),
    files['test_form.py'].replace(/^.*Archive/m, '    page.get_by_role("button", name="Publish").click()\n$&'),
  );

  const plain = await runToEnd(python, pytestArgs(app.origin), { cwd });
  assert.deepEqual([plain.status, app.deeds()], [0, DEEDS], plain.stdout + plain.stderr);
});

test('a pause keeps mocks answering and waits waiting, and each failure is held once', async t => {
  const app = await startApp(t);
  const files = {
    'conftest.py': CONFTEST,
    'test_form.py': `from playwright.sync_api import expect


def test_pauses(page):
    page.route("**/price", lambda route: route.fulfill(body="A mock price"))
    with page.expect_response("**/did?save", timeout=${RESPONSE_TIMEOUT_MS}) as saving:
        page.pause()
        page.get_by_text("Save").click()
    assert saving.value.ok
    page.get_by_text("Publish").click()


def test_expects(page):
    status, wanted = page.get_by_role("status"), "Saved"
    expect(status).to_have_text(wanted)


def test_asserts(page):
    page.get_by_label("Name").fill("still here")
    assert page.title() == "Another"
`,
  };
  const debug = await startDebug(t, await makeFolder(t, files), [python, ...pytestArgs(app.origin)]);
  const { session } = debug;
  const at = (text: string) => placeOf(files, 'test_form.py', text);

  await debug.nextHalt({ reason: 'pause', place: at('page.pause') });
  const outlasting = sleep(RESPONSE_TIMEOUT_MS + 500);
  assert.deepEqual(await session.value('(await context.cookies()).map(cookie => cookie.value)'), ['ann']);
  await session.run("await page.getByRole('button', { name: 'Quote' }).click()");
  await session.run("await expect(page.getByRole('status')).toHaveText('A mock price')");
  await outlasting;
  await debug.resume();

  const code = "await expect(page.getByRole('status')).toHaveText('Saved');";
  await debug.nextHalt({ reason: 'call', place: at('to_have_text'), code });
  assert.deepEqual(app.deeds(), ['save', 'publish']);
  await debug.resume();

  const plain = await debug.nextHalt({ reason: 'test', place: at('Another'), canRetry: false });
  assert.match(plain.error?.message ?? '', /Another/);
  assert.equal(await session.value("page.getByLabel('Name').inputValue()"), 'still here');
  await debug.resume();

  const { status, output } = await debug.end();
  assert.equal(status, 1, output);
  assert.match(output, /2 failed, 1 passed/);
});

test("a fix holds for a parent's later calls, inside a wait with the same timeout, and the environment is the user's", async t => {
  const app = await startApp(t);
  const files = {
    'conftest.py': CONFTEST,
    'test_form.py': `import os


def test_waits(page):
    assert [os.environ.get(name) for name in ("NODE_OPTIONS", "PYTHONPATH", "PYTEST_PLUGINS")] == ["--no-warnings", None, None]
    form = page.locator("#old")
    with page.expect_response("**/did?save"):
        form.get_by_text("Save").click()
    form.get_by_text("Archive").click()
`,
  };
  const env = { NODE_OPTIONS: '--no-warnings', PYTHONPATH: '' };
  const debug = await startDebug(t, await makeFolder(t, files), [python, ...pytestArgs(app.origin)], [], env);
  await debug.nextHalt({ reason: 'call', place: placeOf(files, 'test_form.py', 'Save') });
  await debug.resume({ action: 'retry', locator: "locator('body').getByText('Save')", save: true });
  const { status, output } = await debug.end();
  assert.deepEqual([status, app.deeds()], [0, ['save', 'archive']], output);
});

test('an assertion and a wait are explained by the requests of the page', async t => {
  const app = await startCustomers(t);
  const files = {
    'conftest.py': CONFTEST,
    'test_customers.py': `from playwright.sync_api import expect


def test_saves(page):
    page.goto("/")
    page.pause()
    page.get_by_role("button", name="Save").click()
    page.locator("[data-answered]").wait_for(timeout=0)
    expect(page.get_by_role("status")).to_have_text("Saved", timeout=100)

    with page.expect_response("**/api/orders", timeout=100):
        with page.expect_response(lambda response: "page=1" in response.url, timeout=0):
            page.get_by_text("Orders").click()
`,
  };
  const debug = await startDebug(t, await makeFolder(t, files), [python, ...pytestArgs(app.origin)]);
  // From here on Footlight is surely attached.
  await debug.nextHalt({ reason: 'pause' });
  await debug.resume();
  assert.match(firstReason(await debug.nextHalt({ reason: 'call' })), FAILED_SAVE);
  await debug.resume({ action: 'skip' });
  assert.match(firstReason(await debug.nextHalt({ reason: 'test' })), NEAR_MISS);
  await debug.resume();
  assert.equal((await debug.end()).status, 1);
});
