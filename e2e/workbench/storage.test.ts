// The data folder: what outlives a server, what is pruned, and what happens when a file is damaged.
import assert from 'node:assert/strict';
import { appendFile, readdir, readFile, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { makeFolder, type Owner, refusal, runCommand, startSite } from '../server/harness';
import { eventually } from '../support/deadline';
import { Bench, codes, filesWith, type LogEntry, readTree, serveProject, untilStored } from './bench';

const site = await startSite(
  { after },
  { '/': '<button id=a>A</button><button id=b>B</button><label>Password <input type=password></label>' },
);

async function start(owner: Owner, project: string, ...args: string[]) {
  const server = await serveProject(owner, project, [site.origin, ...args]);
  return { server, bench: await Bench.watch(owner, server.url, undefined, true) };
}

async function sessionNames(bench: Bench) {
  const { sessions } = await bench.ask<{ sessions: { name: string }[] }>('listSessions');
  return sessions.map(session => session.name);
}

async function createSession(owner: Owner, bench: Bench, name: string) {
  const { sessionId } = await bench.ask<{ sessionId: string }>('createSession', { name });
  return Bench.watch(owner, bench.client.url, sessionId);
}

test('a server that is killed while recording reopens with all that it had', async t => {
  const project = await makeFolder(t);
  const first = await start(t, project);
  const [admin, shelved] = [await createSession(t, first.bench, 'Boss'), await createSession(t, first.bench, 'Later')];
  await admin.ask('renameSession', { name: 'Admin' });
  await admin.write('1');
  await shelved.write('2');
  await shelved.ask('closeSession');
  await first.bench.submit('6 * 7');
  await untilStored(join(project, '.footlight/sessions/default'), '6 * 7');
  await first.bench.ask('startRecording');
  await first.bench.click('#a');
  const picture = await eventually('thumbnail', async () => (await first.bench.ask('getTest')).steps.at(-1)?.picture);
  await first.bench.click('input');
  await first.bench.type('damson');
  await first.bench.click('#b');
  await first.server.kill();

  const { server, bench } = await start(t, project);
  await t.test('every step', async () => {
    const view = await bench.ask('getTest');
    assert.match(codes(view).join('\n'), /goto[^]*'A'[^]*fill\(process\.env\.PASSWORD\)[^]*'B' \}\)\.click\(\);$/);
    assert.equal(view.mode, 'idle');
    assert.equal((await fetch(`${server.url}/pictures/${picture}`)).headers.get('content-type'), 'image/jpeg');
  });
  await t.test('the call log and the history', async () => {
    assert.deepEqual(await bench.latest('history'), ['6 * 7']);
    await bench.hear('"code":"6 * 7"');
  });
  await t.test('the password is asked for, or read from .env', async () => {
    assert.deepEqual(await filesWith(project, 'damso'), []);
    assert.deepEqual((await refusal(bench.call('runTest'), 'INVALID_REQUEST')).details?.secrets, ['PASSWORD']);
    await writeFile(join(project, '.env'), '\ufeffPASSWORD=damson\r\n');
    await bench.ask('runTest');
    assert.equal(await bench.value(`locator('input').inputValue()`), 'damson');
  });
  await t.test('named sessions, and the draft of a closed one', async () => {
    assert.deepEqual(await sessionNames(bench), ['default', 'Admin']);
    await refusal(bench.call('createSession', { name: 'Admin' }), 'INVALID_REQUEST');
    assert.deepEqual(codes(await bench.ask('getTest', { sessionId: admin.sessionId })), ['1']);
    assert.deepEqual(codes(await (await createSession(t, bench, 'Later')).ask('getTest')), ['2']);
  });
  await t.test('a second server on the folder shares no open session', async () => {
    const second = await start(t, project);
    assert.deepEqual(codes(await second.bench.ask('getTest')), []);
    await second.bench.write('3');
    await refusal(second.bench.call('getTest', { sessionId: admin.sessionId }), 'INVALID_REQUEST');
    assert.match(await readFile(join(project, '.footlight/sessions/default/test.json'), 'utf8'), /PASSWORD/);
  });
  await t.test('the folder has a version, and git ignores it', async () => {
    const { format, '.gitignore': ignored } = await readTree(join(project, '.footlight'));
    assert.deepEqual([format, ignored], ['1\n', '*\n']);
  });
});

test('a damaged file is set aside and reported, and costs only what was in it', async t => {
  const project = await makeFolder(t);
  const folder = join(project, '.footlight/sessions/default');
  const first = await start(t, project);
  await first.bench.write('1');
  await first.bench.submit('6 * 7');
  await first.server.stop();
  await writeFile(join(folder, 'test.json'), '{"format":1,"data":{"docu');
  await appendFile(join(folder, 'log.jsonl'), '{"format":1,"da');

  const { bench } = await start(t, project);
  assert.deepEqual(await bench.latest('history'), ['6 * 7']);
  const log = await bench.latest<LogEntry>('callLog');
  assert.ok(log.some(entry => entry.code === '6 * 7'));
  assert.match(log.map(entry => entry.error?.message).join(), /test\.json.*cannot be read.*\.damaged/);
  await bench.write('2');
  assert.match((await filesWith(folder, '{"docu')).join(), /\.damaged/);
});

test('after 30 days a session loses its log, but never its draft, its checkpoints or files that are not ours', async t => {
  const stored = (data: unknown) => JSON.stringify({ format: 1, data });
  const session = (id: string, work: Record<string, string> = {}) => {
    const record = stored({ name: id, baseUrl: null, isClosed: false, secrets: [] });
    const files = { lock: '', 'session.json': record, 'history.json': stored(['1']), 'log.jsonl': '', ...work };
    return Object.entries(files).map(([name, text]) => [`data/sessions/${id}/${name}`, text]);
  };
  const project = await makeFolder(
    t,
    Object.fromEntries([
      ...session('recent'),
      ...session('old'),
      ...session('drafted', { 'test.json': '', 'pictures/1.jpg': '' }),
      ...session('marked', { 'checkpoints/a.json': '' }),
      ['data/sessions/notes/mine.txt', ''],
    ]),
  );
  const sessions = join(project, 'data/sessions');
  for (const path of await readdir(sessions, { recursive: true })) {
    const time = new Date(Date.now() - (path.startsWith('recent') ? 29 : 31) * 24 * 3600 * 1000);
    await utimes(join(sessions, path), time, time);
  }
  await serveProject(t, project, ['about:blank', '--data-dir', 'data']);
  const left = Object.keys(await readTree(sessions)).filter(path => !/^default|lock$|session\.json$/.test(path));
  assert.deepEqual(left.sort(), [
    'drafted/test.json',
    'marked/checkpoints/a.json',
    'notes/mine.txt',
    'recent/history.json',
    'recent/log.jsonl',
  ]);
});

test('a folder of a newer format is refused', async t => {
  const cwd = await makeFolder(t, { '.footlight/format': '2\n' });
  const { status, stderr } = await runCommand(['serve', '--port', '0', '--no-open'], { cwd });
  assert.equal(status, 2);
  assert.match(stderr, /newer Footlight.*--data-dir/);
});
