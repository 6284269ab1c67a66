// Checkpoints bring back tabs, cookies, storage and the test, in the same server or the next.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { makeFolder, refusal, startSite } from '../server/harness';
import { Bench, codes, filesWith, serveProject } from './bench';

const PASSWORD = 'damson & "plum"';
/** Shows what the page found as it loaded. */
const REPORT = `<script>document.title = [document.cookie, localStorage.who, sessionStorage.tab].join('|')</script>`;

const site = await startSite(
  { after },
  {
    '/': `<input type=password aria-label=Key><a href="/two#part" target=_blank>Two</a>${REPORT}`,
    '/two': `<input>${REPORT}`,
  },
);
const project = await makeFolder({ after });

const STEPS = [
  `await page.goto('/');`,
  `const opening = page.waitForEvent('popup');\nawait page.locator('a').click();\nconst page2 = await opening;`,
  `await page2.locator('input').fill('second');`,
];
const TABS = `Promise.all(context.pages().map(async tab => [tab.url(), await tab.title()]))`;
const RESTORED = [
  [`${site.origin}/`, 'sid=7|ann|one'],
  [`${site.origin}/two#part`, 'sid=7|ann|two'],
];

test('a checkpoint is restored', async t => {
  let server = await serveProject(t, project, [site.origin]);
  let bench = await Bench.watch(t, server.url);
  const [, opens] = await bench.write(...STEPS);
  await bench.ask('runTest', { through: opens });
  await bench.run(`const [one, two] = context.pages();
    await two.waitForLoadState();
    await context.addCookies([{ name: 'sid', value: '7', url: '${site.origin}' }]);
    await one.localStorage.setItem('who', 'ann');
    await one.sessionStorage.setItem('tab', 'one');
    await two.sessionStorage.setItem('tab', 'two');
    await one.locator('input').fill(${JSON.stringify(PASSWORD)});
    await one.localStorage.setItem('kept', JSON.stringify([${JSON.stringify(PASSWORD)}]))`);
  assert.match(await bench.command('/checkpoint save Logged in'), /server.* is not restored/);

  await t.test('over what has happened since', async () => {
    await bench.run(`await context.addCookies([{ name: 'later', value: '1', url: '${site.origin}' }]);
      await one.localStorage.setItem('who', 'bob');
      await two.close()`);
    await bench.write('1');
    assert.match(await bench.command('/checkpoint restore Logged in'), /server.* is not restored/);
    assert.deepEqual(await bench.value(TABS), RESTORED);
    assert.deepEqual(codes(await bench.ask('getTest')), STEPS);
  });

  await t.test('after a restart, once its password is given', async () => {
    await server.stop();
    assert.deepEqual(await filesWith(project, 'damson'), []);
    server = await serveProject(t, project, [site.origin]);
    bench = await Bench.watch(t, server.url);
    const missing = await refusal(bench.call('restoreCheckpoint', { name: 'Logged in' }), 'INVALID_REQUEST');
    assert.deepEqual(missing.details?.secrets, ['KEY']);
    await bench.ask('setSecret', { name: 'KEY', value: PASSWORD });
    await bench.ask('restoreCheckpoint', { name: 'Logged in' });
    assert.deepEqual(await bench.value(TABS), RESTORED);
    assert.equal(await bench.value(`page.localStorage.getItem('kept')`), JSON.stringify([PASSWORD]));
  });

  await t.test('and the paused test goes on in the right tab', async () => {
    assert.equal((await bench.ask('runTest', { kind: 'continue' })).mode, 'idle');
    assert.equal(await bench.value(`context.pages()[1].locator('input').inputValue()`), 'second');
    assert.deepEqual(await bench.value(TABS), RESTORED);
  });

  await t.test('with its conversation, and none of the passwords said in it', async () => {
    const talk = async () => (await bench.ask<{ conversation: { text: string }[] }>('getGoal')).conversation.length;
    await bench.ask('designTest', { name: 'Talk' });
    await bench.ask('say', { text: 'go to /' });
    await bench.ask('say', { text: 'type greengage into Key' });
    const remarks = await talk();
    await bench.ask('saveCheckpoint', { name: 'Talk' });
    await bench.ask('endConversation');
    await bench.ask('restoreCheckpoint', { name: 'Talk' });
    assert.deepEqual([remarks > 0, await talk()], [true, remarks]);
    assert.match(`${codes(await bench.ask('getTest')).at(-1)}`, /fill\(process\.env\./);
    assert.deepEqual(await filesWith(project, 'greengage'), []);
    await bench.ask('deleteCheckpoint', { name: 'Talk' });
  });

  await t.test('any name is only a name', async () => {
    const name = '../../ü: *?';
    await bench.ask('saveCheckpoint', { name });
    assert.deepEqual((await bench.ask('getTest')).checkpoints, [name, 'Logged in']);
    await bench.ask('deleteCheckpoint', { name });
    const unknown = await refusal(bench.call('restoreCheckpoint', { name }), 'INVALID_REQUEST');
    assert.match(unknown.message, /There are: Logged in/);
  });
});
