// Checkpoints, steps, drafts and entries that a slip or a signal could take away.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { makeFolder, type Owner, refusal } from '../server/harness';
import { startGate, startTrail } from '../server/trail';
import { eventually } from '../support/deadline';
import { supervise } from '../support/process';
import { BINARY } from '../support/product';
import { Bench, codes, filesWith, type LogEntry, serveProject } from './bench';

const { site } = await startTrail({ after });
const gate = await startGate({ after });
const project = await makeFolder({ after });
const server = await serveProject({ after }, project, [site.origin]);

const stepsOf = async (bench: Bench) => codes(await bench.ask('getTest'));

async function createSession(owner: Owner, url: string, name: string) {
  const { sessionId } = await (await Bench.watch(owner, url)).ask<{ sessionId: string }>('createSession', { name });
  return Bench.watch(owner, url, sessionId);
}

test('a checkpoint that was deleted or overwritten is brought back', async t => {
  const bench = await Bench.create(t, server.url, site.origin);
  const restored = async (name: string) => (await bench.ask('restoreCheckpoint', { name }), stepsOf(bench));
  await refusal(bench.call('undoCheckpoint'), 'INVALID_REQUEST');
  await bench.write('1');
  for (const name of ['One', 'Two']) await bench.ask('saveCheckpoint', { name });
  await bench.write('2');
  assert.match(await bench.command('/checkpoint save One'), /replaces.*checkpoint undo/);
  assert.match(await bench.command('/checkpoint undo'), /"One" is back/);
  assert.deepEqual(await restored('One'), ['1']);
  // What the undo has displaced is not lost either.
  await bench.ask('undoCheckpoint');
  assert.deepEqual(await restored('One'), ['2']);

  await bench.ask('deleteCheckpoint', { name: 'One' });
  assert.match(await bench.command('/checkpoint delete Two'), /checkpoint undo/);
  for (const name of ['Two', 'One']) assert.deepEqual(await bench.ask('undoCheckpoint'), { name });
  assert.deepEqual([await restored('Two'), await restored('One')], [['1'], ['2']]);
});

test('a restore that would drop steps can be refused, and undone', async t => {
  const bench = await Bench.create(t, server.url, site.origin);
  const restore = () => bench.call('restoreCheckpoint', { name: 'Start', unlessStepsAreDropped: true });
  await bench.write('1');
  await bench.ask('saveCheckpoint', { name: 'Start' });
  await restore();
  await bench.run(`page.goto('/?later')`);
  await bench.edit('add', { description: 'Newer', code: '2' });
  assert.equal((await refusal(restore(), 'INVALID_REQUEST')).details?.droppedSteps, 1);
  assert.deepEqual([await stepsOf(bench), await bench.value('page.url()')], [['1', '2'], `${site.origin}/?later`]);

  assert.match(await bench.command('/checkpoint restore Start'), /edit undo/);
  assert.deepEqual(await stepsOf(bench), ['1']);
  assert.deepEqual(codes(await bench.edit('undo')), ['1', '2']);
});

test('a newer step that repeats an older one counts as dropped too', async t => {
  const bench = await Bench.create(t, server.url, site.origin);
  await bench.write('1');
  await bench.ask('saveCheckpoint', { name: 'Start' });
  await bench.edit('add', { description: 'Step 0', code: '1' });
  await refusal(bench.call('restoreCheckpoint', { name: 'Start', unlessStepsAreDropped: true }), 'INVALID_REQUEST');
});

test("a closed session's draft is not hidden by another session's name", async t => {
  const [shelved, other] = [await createSession(t, server.url, 'Cart'), await createSession(t, server.url, 'Other')];
  await shelved.write('1');
  await other.write('2');
  await shelved.ask('closeSession');
  for (const name of ['Cart', ' Cart '])
    assert.match((await refusal(other.call('renameSession', { name }), 'INVALID_REQUEST')).message, /closed session/);

  // An earlier version let such a renaming through.
  await server.stop();
  const record = join(project, '.footlight/sessions', `${other.sessionId}`, 'session.json');
  await writeFile(record, (await readFile(record, 'utf8')).replace('"Other"', '"Cart"'));
  const { url } = await serveProject(t, project, [site.origin]);
  assert.deepEqual(await stepsOf(await createSession(t, url, 'Cart 2')), ['1']);
  assert.deepEqual(await stepsOf(await Bench.watch(t, url, other.sessionId)), ['2']);
});

test('an entry that was running at a signal is in the log after a restart', async t => {
  const cwd = await makeFolder(t);
  const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGKILL'] as const;
  for (const signal of SIGNALS) {
    const child = spawn(BINARY, ['serve', '--port', '0', '--no-open', 'about:blank'], { cwd, detached: true });
    const running = supervise(child);
    t.after(running.stop);
    const bench = await Bench.watch(t, await running.waitForOutput('stdout', /http:\/\/127\.0\.0\.1:\d+(?=\D)/));
    const held = gate.hold();
    bench.submit(`const ${signal} = 1; ${gate.code}`).catch(() => undefined);
    await held;
    // The log is written a moment after it changes, and this signal leaves no time for that.
    if (signal === 'SIGKILL') await eventually('entry on disk', async () => (await filesWith(cwd, signal)).length);
    // Ctrl-C goes to the whole group.
    process.kill(signal === 'SIGINT' ? -Number(child.pid) : Number(child.pid), signal);
    await running.exited;
    await running.stop();
  }
  const bench = await Bench.watch(t, (await serveProject(t, cwd, ['about:blank'])).url);
  const log = await bench.latest<LogEntry>('callLog');
  assert.deepEqual(
    log.map(({ code, status }) => [code, status]),
    SIGNALS.map(signal => [`const ${signal} = 1; ${gate.code}`, 'error']),
  );
});
