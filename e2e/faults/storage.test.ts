// A killed server, a full disk and damaged files. See also workbench/storage.test.ts.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { makeFolder, type Owner, refusal } from '../server/harness';
import { eventually } from '../support/deadline';
import { listProcesses, supervise } from '../support/process';
import { BINARY } from '../support/product';
import { Bench, codes, filesWith, serveProject, type TestView, untilStored } from '../workbench/bench';
import { assertWorks, startHome } from './support';

const site = await startHome({ after });

async function start(owner: Owner, project: string, env?: Record<string, string>) {
  const server = await serveProject(owner, project, [site.origin], env);
  return { server, bench: await Bench.watch(owner, server.url) };
}

test('after SIGKILL the next server removes the browser’s folder, and no other', async t => {
  const temporary = await makeFolder(t, { 'footlight-notes/mine.txt': '' });
  const [project, env] = [await makeFolder(t), { TMPDIR: temporary }];
  const living = await start(t, await makeFolder(t), env);
  const toKeep = await readdir(temporary);
  const killed = await start(t, project, env);
  const abandoned = (await readdir(temporary)).filter(name => !toKeep.includes(name));
  const folder = join(temporary, String(abandoned.find(name => name.startsWith('footlight-'))));
  const isInUse = () => listProcesses().some(each => each.command.includes(folder));
  assert.ok(isInUse());
  await killed.bench.call('startRecording');
  await killed.bench.click('#b');
  await killed.server.kill();
  await eventually('end of its Chromium', () => !isInUse());

  const next = await start(t, project, env);
  assert.match(codes(await next.bench.ask('getTest')).join(), /'B'/);
  await next.server.stop();
  assert.deepEqual(await readdir(temporary), toKeep);
  await assertWorks(living.bench, site);
});

test('a disk that takes no more loses nothing, says so, and is caught up with later', async t => {
  const project = await makeFolder(t);
  const folder = join(project, '.footlight/sessions/default');
  // A limit on the size of files fails writes as a full disk does, once its signal is ignored, and needs no root.
  const args = ['-c', 'trap "" XFSZ; exec "$@"', 'sh', BINARY, 'serve', '--port', '0', '--no-open', site.origin];
  const child = spawn('sh', args, { cwd: project, detached: true });
  const server = supervise(child);
  t.after(server.stop);
  const allowBytes = (size: string) => execFileSync('prlimit', ['--pid', String(child.pid), `--fsize=${size}:`]);
  const bench = await Bench.watch(t, await server.waitForOutput('stdout', /http:\/\/127\.0\.0\.1:\d+(?=\D)/));
  const read = () =>
    Promise.all([join(folder, 'test.json'), join(project, 'a.md')].map(path => readFile(path, 'utf8')));
  const problem = async () => (await bench.ask<{ storageProblem: string | null }>('getTest')).storageProblem;

  await bench.write('first()');
  await bench.call('saveTest', { path: 'a.md' });
  const before = await read();
  allowBytes('20');
  const add = bench.edit('add', { description: 'Second', code: 'second()' });
  assert.match((await refusal(add, 'STORAGE_FAILED')).message, /test\.json/);
  await refusal(bench.call('saveTest'), 'STORAGE_FAILED');
  await refusal(bench.call('saveCheckpoint', { name: 'Full' }), 'STORAGE_FAILED');
  assert.match(String(await problem()), /test\.json/);
  assert.equal((await bench.submit('6 * 7')).outcome?.value, 42);
  await bench.hear('The call log is not being stored');
  await assertWorks(bench, site);
  assert.deepEqual(await read(), before);

  allowBytes('unlimited');
  await bench.call('saveTest');
  await assertWorks(bench, site);
  await untilStored(folder, '6 * 7');
  for (const text of await read()) assert.match(text, /first\(\)[^]*second\(\)/);
  assert.equal(await problem(), null);
  await server.stop();
  assert.deepEqual(
    (await readdir(project, { recursive: true })).filter(path => path.endsWith('.tmp')),
    [],
  );
});

test('each kind of damaged file costs only what was in it', async t => {
  const DAMAGE = '{"format":1,"data":[\0\u{fffd}';
  const project = await makeFolder(t);
  const first = await start(t, project);
  const files = ['session.json', 'history.json', 'conversation.json', 'log.jsonl', 'checkpoints/Mark.json'];
  const ids = new Map<string, string>();
  for (const file of files) {
    const bench = await Bench.watch(t, first.server.url, await first.bench.client.createSession());
    await bench.write('kept()');
    await bench.submit('6 * 7');
    await bench.call('saveCheckpoint', { name: 'Mark' });
    ids.set(file, String(bench.sessionId));
  }
  await first.server.stop();
  for (const [file, id] of ids) await writeFile(join(project, '.footlight/sessions', id, file), DAMAGE);
  await writeFile(join(project, '.footlight/format'), DAMAGE);

  const { server } = await start(t, project);
  for (const [file, id] of ids) {
    await t.test(file, async t => {
      const bench = await Bench.watch(t, server.url, id);
      assert.deepEqual(codes(await bench.ask<TestView>('getTest')), ['kept()']);
      assert.deepEqual(await bench.latest('history'), file === 'history.json' ? [] : ['6 * 7']);
      assert.equal(JSON.stringify(await bench.latest('callLog')).includes('6 * 7'), file !== 'log.jsonl');
      const restore = bench.call('restoreCheckpoint', { name: 'Mark' });
      if (file.startsWith('checkpoints')) assert.match((await refusal(restore, 'STORAGE_FAILED')).message, /\.damaged/);
      else await restore;
      await assertWorks(bench, site);
      // A log is read line by line, and a bad line is only skipped.
      if (file === 'log.jsonl') return;
      assert.match((await filesWith(join(project, '.footlight/sessions', id), DAMAGE)).join(), /\.damaged$/);
      if (!file.startsWith('checkpoints'))
        assert.match(server.output.stderr, new RegExp(`${id}/${file}.*cannot be read`));
    });
  }
});

test('two servers that write to one folder at once each keep their own', async t => {
  const project = await makeFolder(t);
  const wanted = (name: string) => Array.from({ length: 20 }, (_, n) => `${name}(${n})`);
  const [one, two] = [await start(t, project), await start(t, project)];
  await Promise.all([one.bench.write(...wanted('one')), two.bench.write(...wanted('two'))]);
  await Promise.all([one.server.kill(), two.server.kill()]);
  const { bench } = await start(t, project);
  assert.deepEqual(codes(await bench.ask('getTest')), wanted('one'));
  assert.deepEqual(codes(await bench.ask('getTest', { sessionId: 'default-2' })), wanted('two'));
});
