// The project in suite/, written as teams write them, has the same verdicts however it is run.
import assert from 'node:assert/strict';
import { cp, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { footlightRun, playwrightTest, readCases, type Run, statusesOf } from '../run/harness';
import { freePort, makeProject, PLAYWRIGHT_TEST } from '../run/project';
import { startDebug } from './harness';

const VERDICTS = {
  'log in': 'passed',
  'notes › lists the seeded notes': 'passed',
  'notes › adds a note': 'passed',
  'notes › exports a file': 'passed',
  'notes › shows a banner when the server is down': 'passed',
  'notes › looks as it did': 'passed',
  'a visitor › is sent to the login': 'passed',
  'on purpose › clicks a button that was renamed': 'failed',
  'on purpose › counts wrongly': 'failed',
  'on purpose › has a known bug': 'passed',
  'on purpose › is not written yet': 'skipped',
};

test('playwright test, footlight run and footlight debug agree', async t => {
  const cwd = await makeProject(t);
  await cp(new URL('suite', import.meta.url), cwd, { recursive: true });
  const env = { PORT: `${await freePort()}` };

  async function check(run: Run) {
    const database = await readFile(join(cwd, '.state/notes.json'), 'utf8').catch(() => 'null');
    // So that the next run must seed and log in for itself.
    await rm(join(cwd, '.state'), { recursive: true, force: true });
    assert.deepEqual([run.status, statusesOf(run)], [1, VERDICTS], run.output);
    assert.equal(run.cases.length, Object.keys(VERDICTS).length);
    assert.deepEqual(JSON.parse(database), ['Buy milk', 'Call Ann', 'Water the plants']);
  }

  // This writes the screenshot that the others must match.
  await t.test('playwright test', async () => check(await playwrightTest(cwd, ['--update-snapshots'], env)));
  await t.test('footlight run', async () => check(await footlightRun(cwd, [], env)));
  await t.test('footlight debug', async () => {
    const debug = await startDebug(t, cwd, PLAYWRIGHT_TEST, [], env);
    await debug.client.call('watch', { pictures: true });
    const holds = [];
    for (let halt = await debug.haltOrEnd(); halt; halt = await debug.haltOrEnd()) {
      holds.push([halt.reason, halt.stack[0]?.path]);
      await debug.resume();
    }
    await check({ ...(await debug.end()), cases: await readCases(join(cwd, '.state/junit.xml')) });
    assert.deepEqual(holds, [
      ['call', 'pages/notes-page.ts'],
      ['test', 'tests/on-purpose.spec.ts'],
    ]);
  });
});
