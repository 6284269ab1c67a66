// However `footlight debug` ends, it is clear how, and nothing is left running.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startApp } from '../run/app';
import { IMPORTS, makeProject, makeWebServer, PLAYWRIGHT_TEST, takeNotes } from '../run/project';
import { makeFolder, runCommand } from '../server/harness';
import { eventually, withDeadline } from '../support/deadline';
import { debugConfigOf, type Debugged, startDebug, survivorsOf } from './harness';

const DEBUG = ['debug', '--no-open', '--port', '0', '--'];

test('a command that starts no browser ends with its own code and output', async t => {
  const script = "console.log('to', 'stdout'); console.error('to', 'stderr'); process.exitCode = 7";
  const { status, stdout, stderr } = await runCommand([...DEBUG, 'node', '-e', script], { cwd: await makeFolder(t) });
  assert.equal(status, 7, stdout + stderr);
  assert.match(stdout, /Footlight is ready at http:\/\/127\.0\.0\.1:\d+[^]*to stdout/);
  assert.match(stderr, /to stderr/);
  assert.match(stdout + stderr, /The command started no browser/);
});

test('a program that is missing, or none, is exit 2', async t => {
  const cwd = await makeFolder(t);
  const { status, stderr } = await runCommand([...DEBUG, './no-such-program'], { cwd });
  assert.equal(status, 2, stderr);
  assert.match(stderr, /no-such-program/);
  assert.equal((await runCommand(DEBUG, { cwd })).status, 2);
});

const ENDINGS: Record<string, (debug: Debugged, runner: number) => unknown> = {
  stop: debug => debug.resume({ action: 'stop' }),
  'SIGTERM of Footlight': debug => process.kill(debug.process.pid, 'SIGTERM'),
  'SIGKILL of Footlight': debug => process.kill(debug.process.pid, 'SIGKILL'),
  'SIGKILL of the Playwright runner': (_, runner) => process.kill(runner, 'SIGKILL'),
};

for (const [title, end] of Object.entries(ENDINGS)) {
  test(`${title} at a hold runs nothing more, and leaves no process`, async t => {
    const [app, { webServer, files }] = [await startApp(t), await makeWebServer()];
    const cwd = await makeProject(t, {
      ...files,
      'playwright.config.ts': debugConfigOf(app.origin, { webServer, retries: 1 }),
      'a.spec.ts': `${IMPORTS}
        test.beforeEach(({ page }) => page.goto('/'));
        test('is held', async ({ page }) => {
          note('worker', process.pid);
          note('runner', process.ppid);
          await page.pause();
          await page.getByText('Publish').click();
        });
        test('comes next', ({ page }) => page.getByText('Archive').click());`,
    });
    const debug = await startDebug(t, cwd, PLAYWRIGHT_TEST);
    await debug.nextHalt({ reason: 'pause' });

    const [processes, { worker, runner }] = [debug.processes(), await takeNotes(cwd)];
    const listing = processes.map(({ pid, command }) => `${pid} ${command}`).join('\n');
    for (const pattern of [`^${worker} `, `^${runner} `, 'web-server\\.cjs', '--type=renderer'])
      assert.match(listing, new RegExp(pattern, 'm'));

    await end(debug, Number(runner));
    assert.notEqual(await withDeadline(debug.process.exited, 60_000, 'end of Footlight'), 0);
    await eventually('end of every process', () => survivorsOf(processes).length === 0).catch(() => undefined);
    assert.deepEqual([survivorsOf(processes), app.deeds()], [[], []]);
  });
}
