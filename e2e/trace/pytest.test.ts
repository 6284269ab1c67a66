// A trace that pytest-playwright leaves.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { makeFolder } from '../server/harness';
import { runPytest } from '../support/pytest';
import { explainAsJson } from './harness';
import { startApp } from './project';

const TEST = `from playwright.sync_api import expect

def test_saves(page):
    page.goto("/")
    page.get_by_role("button", name="Save").click()
    page.get_by_text("Ready").wait_for()
    expect(page.get_by_text("Saved")).to_be_visible(timeout=300)
`;

test("a Python test's failure is explained, at its line", async t => {
  const results = await makeFolder(t);
  const args = ['--base-url', (await startApp(t)).origin, '--tracing', 'retain-on-failure', '--output', results];
  assert.match((await runPytest({ 'test_editor.py': TEST }, { args }))['test_editor.py'] ?? '', /AssertionError/);

  const [failure, ...others] = (await explainAsJson(results)).failures;
  assert.deepEqual(others, []);
  assert.match(failure?.test ?? '', /test.saves/);
  assert.match(failure?.place ?? '', /test_editor\.py:7$/);
  assert.match(failure?.explanation.reasons[0] ?? '', /POST \/api\/save answered 500/);
});
