// Traces that `context.tracing` of real Playwright writes with no test runner, whole and damaged.
import assert from 'node:assert/strict';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { after, test } from 'node:test';
import { makeFolder } from '../server/harness';
import { explain, explainAsJson, launchPlaywright } from './harness';
import { PASSWORD, startApp } from './project';
import { readZip, zipOf } from './zip';

const app = await startApp({ after });
const browser = await launchPlaywright({ after });
const folder = await makeFolder({ after });

async function record(name: string, snapshots: boolean): Promise<string> {
  const context = await browser.newContext();
  await context.tracing.start({ snapshots });
  const page = await context.newPage();
  await page.goto(app.origin);
  await page.getByLabel('Password').fill(PASSWORD);
  await assert.rejects(page.getByRole('button', { name: 'Svae' }).click({ timeout: 300 }));
  await context.tracing.stop({ path: join(folder, name) });
  await context.close();
  return join(folder, name);
}

const whole = await record('whole.zip', true);

test("a script's failed call is explained", async () => {
  const { failures, notices } = await explainAsJson(whole);
  assert.deepEqual([failures.length, notices], [1, []]);
  assert.equal(failures[0]?.explanation.suggestions[0]?.code, `page.getByRole('button', { name: 'Save' })`);
  assert.match(failures[0].place, /library\.test\.ts:\d+$/);
  assert.ok(!JSON.stringify(failures).includes(PASSWORD));
});

test('a trace with no snapshots names the setting', async () => {
  const { status, stdout } = await explain([await record('bare.zip', false)]);
  assert.equal(status, 0);
  assert.match(stdout, /no snapshots.*`snapshots: true`.*Svae/s);
  assert.doesNotMatch(stdout, /There is no|blank/);
});

test('a zip that is cut off opens as far as it goes', async () => {
  const zip = await readFile(whole);
  const path = join(folder, 'cut.zip');
  await writeFile(path, zip.subarray(0, zip.indexOf('PK\x01\x02') - 10));
  const { failures, notices } = await explainAsJson(path);
  assert.match(notices.join(), /cut off/);
  assert.match(failures[0]?.explanation.reasons[0] ?? '', /"Save", not "Svae"/);
});

test('so does one that is cut in the middle of its events', async () => {
  const events = (await readZip(whole))['trace.trace'] ?? '';
  const zip = zipOf({ 'trace.trace': events });
  const path = join(folder, 'half.zip');
  await writeFile(path, zip.subarray(0, zip.lastIndexOf('"type":"after"')));
  assert.match((await explainAsJson(path)).notices.join(), /cut off/);
});

test('one with a file or a line that cannot be read says so', async () => {
  const files = await readZip(whole);
  for (const damage of [{ 'test.trace': '' }, { 'trace.trace': `${files['trace.trace']}\n{"type":"af` }]) {
    const path = join(folder, 'damaged.zip');
    await writeFile(path, zipOf({ ...files, ...damage }));
    assert.match((await explainAsJson(path)).notices.join(), /damaged/);
  }
});

test('a trace reads the same when it has been unzipped, and zipped again in its folder', async () => {
  const files = Object.entries(await readZip(whole)).map(([name, bytes]) => [`trace/${name}`, bytes] as const);
  for (const [name, bytes] of files) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), bytes);
  }
  const finder = { '__MACOSX/trace/._trace.trace': 'x' };
  await writeFile(join(folder, 'again.zip'), zipOf({ ...Object.fromEntries(files), ...finder }));
  for (const name of ['trace', 'again.zip']) {
    const { failures, notices } = await explainAsJson(join(folder, name));
    assert.deepEqual(notices, []);
    assert.match(failures[0]?.explanation.reasons[0] ?? '', /"Save", not "Svae"/);
  }
});
