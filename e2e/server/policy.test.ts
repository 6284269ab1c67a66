// What a snippet may not do: run script in the page unasked, leave the start folder, or reach the host.
import assert from 'node:assert/strict';
import { readdir, readFile, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { Console, makeFolder, refusal, startServer, startSite } from './harness';

const root = await makeFolder(
  { after },
  {
    'project/inside.html': '<title>Inside</title>',
    'project-other/outside.html': '<title>Outside</title>',
    'project-other/outside.js': 'export default 1',
    'project-other/outside.md': '1. Outside',
  },
);
const [project, outside] = [join(root, 'project'), join(root, 'project-other')];
await symlink(outside, join(project, 'link'));
await symlink(join(outside, 'made.png'), join(project, 'dangling.png'));

const site = await startSite(
  { after },
  {
    '/': '<title>Home</title><input type="file"><a href="/report.txt" download>Get</a><iframe srcdoc="x"></iframe>',
    '/report.txt': 'report',
  },
);
const { client } = await startServer({ after }, [site.origin], {
  cwd: project,
  allowEvaluate: false,
  env: { PRIVATE_TO_THE_SERVER: 'yes' },
});

const WAYS_OUT = [outside, '../project-other', 'link', 'new/../../project-other'];
const assertOutsideUntouched = async () =>
  assert.deepEqual((await readdir(outside)).sort(), ['outside.html', 'outside.js', 'outside.md']);
const fileUrl = (...parts: string[]) => pathToFileURL(join(...parts)).href;

test('running script in the page is refused, with the way to allow it', async t => {
  const session = await Console.open(t, client, site.origin);
  const script = `document.title = 'Ran'`;
  const calls = [
    `page.evaluate(() => ${script})`,
    `page.evaluate("${script}")`,
    `page.evaluateHandle(() => ${script})`,
    `page.frames()[1].evaluate(() => top.${script})`,
    `page.$eval('a', () => ${script})`,
    `page.$$eval('a', () => ${script})`,
    `page.waitForFunction(() => ${script})`,
    `locator('a').evaluate(() => ${script})`,
    `locator('a').evaluateAll(() => ${script})`,
    `locator('a').evaluateHandle(() => ${script})`,
    `locator('a').waitForFunction(() => ${script})`,
    `(await page.$('a')).evaluate(() => ${script})`,
    `page.addInitScript(() => ${script})`,
    `context.addInitScript({ content: "${script}" })`,
    `page.addScriptTag({ content: "${script}" })`,
    `page.goto("javascript:${script}")`,
    `page.goto(" JaVa\\tScript:${script}")`,
    `page.frames()[1].goto("javascript:top.${script}")`,
  ];
  for (const code of calls) {
    await t.test(code, async () =>
      assert.match((await refusal(session.run(code), 'NOT_ALLOWED')).message, /--allow-evaluate/),
    );
  }
  assert.deepEqual(await session.value('[await page.title(), await page.reload().then(() => page.title())]'), [
    'Home',
    'Home',
  ]);
});

test('the rest of the API needs no switch', async t => {
  const session = await Console.open(t, client, site.origin);
  const code = `await locator('a').dispatchEvent('focus');
    await page.localStorage.setItem('k', 'v');
    await expect(locator('input')).toHaveJSProperty('type', 'file');
    [(await context.storageState()).origins.length, await (await page.$('a')).innerText()]`;
  assert.deepEqual(await session.value(code), [1, 'Get']);
});

test('the switch turns evaluation on and off', async () => {
  const session = new Console(client);
  await session.call('setAllowEvaluate', { allow: true });
  assert.equal(await session.value('page.evaluate(() => 1 + 1)'), 2);
  await session.call('setAllowEvaluate', { allow: false });
  await refusal(session.run('page.evaluate(() => 1 + 1)'), 'NOT_ALLOWED');
});

test('files inside the start folder can be read and written', async t => {
  const session = await Console.open(t, client, site.origin);
  await session.run(`await locator('input').setInputFiles('inside.html');
    await page.screenshot({ path: 'made/shot.png' });
    await context.storageState({ path: 'made/state.json' });
    const [download] = await Promise.all([page.waitForEvent('download'), locator('a').click()]);
    await download.saveAs('made/report.txt')`);
  assert.match(String(await session.value(`locator('input').inputValue()`)), /inside\.html$/);
  assert.deepEqual((await readdir(join(project, 'made'))).sort(), ['report.txt', 'shot.png', 'state.json']);
  assert.equal(await readFile(join(project, 'made/report.txt'), 'utf8'), 'report');
  assert.equal(await session.value(`await page.goto('${fileUrl(project, 'inside.html')}'); page.title()`), 'Inside');
});

test('paths outside the start folder are refused', async t => {
  const session = await Console.open(t, client, site.origin);
  await session.run(`const [download] = await Promise.all([page.waitForEvent('download'), locator('a').click()])`);
  await session.run(`const fulfillWith = path => new Promise(async (resolve, reject) => {
    const tab = await context.newPage();
    await tab.route('**/mocked', route => route.fulfill({ path }).then(resolve, reject));
    await tab.goto('${site.origin}/mocked').catch(() => {});
  })`);
  const calls = WAYS_OUT.flatMap(folder => [
    `locator('input').setInputFiles('${folder}/outside.html')`,
    `page.addStyleTag({ path: '${folder}/outside.html' })`,
    `context.setStorageState('${folder}/outside.html')`,
    `page.screenshot({ path: '${folder}/made.png' })`,
    `context.storageState({ path: '${folder}/made.json' })`,
    `download.saveAs('${folder}/made.txt')`,
    `page.pdf({ path: '${folder}/made.pdf' })`,
    `locator('a').screenshot({ path: '${folder}/made.png' })`,
    `browser.newContext({ storageState: '${folder}/outside.html' })`,
    `import('${folder.replace(/^(?=\w)/, './')}/outside.js')`,
    `fulfillWith('${folder}/outside.html')`,
  ]);
  for (const code of [...calls, `page.screenshot({ path: 'dangling.png' })`]) {
    await t.test(code, async () => void (await refusal(session.run(code), 'NOT_ALLOWED')));
  }
  await assertOutsideUntouched();
});

test('so are those of the shell’s commands, and a checkpoint’s name is no path', async t => {
  const session = await Console.open(t, client, site.origin);
  await session.call('editTest', { action: 'add', description: 'One', code: '1' });
  for (const folder of WAYS_OUT) {
    for (const code of [`/edit ${folder}/outside.md`, `/save ${folder}/made.md`]) {
      const { error } = (await session.call('submit', { code })) as { error: { code: string } | null };
      assert.equal(error?.code, 'NOT_ALLOWED', code);
    }
  }
  const { checkpoints } = (await session
    .call('saveCheckpoint', { name: '../../../made' })
    .then(() => session.call('getTest'))) as { checkpoints: string[] };
  assert.deepEqual(checkpoints, ['../../../made']);
  await refusal(client.call('getTest', { sessionId: '../../project-other' }), 'INVALID_REQUEST');
  await assertOutsideUntouched();
});

test('file: URLs outside the start folder are refused', async t => {
  const session = await Console.open(t, client, site.origin);
  const urls = [
    fileUrl(outside, 'outside.html'),
    fileUrl(project, 'link/outside.html'),
    `${fileUrl(project)}/%2e%2e/project-other/outside.html`,
    `view-source:${fileUrl(outside, 'outside.html')}`,
    fileUrl(root),
  ];
  for (const url of urls) {
    await refusal(session.run(`page.goto('${url}')`), 'NOT_ALLOWED');
    await refusal(session.call('navigate', { url }), 'NOT_ALLOWED');
    await refusal(session.call('browse', { action: 'open', address: url }), 'NOT_ALLOWED');
  }
  assert.equal(await session.value('page.title()'), 'Home');
});

test('a page inside the start folder cannot frame a file outside it', async t => {
  const session = await Console.open(t, client, fileUrl(project, 'inside.html'));
  await session.run(`page.setContent('<iframe src="${fileUrl(outside, 'outside.html')}"></iframe>')`);
  assert.notEqual(await session.value('page.frames()[1].title()'), 'Outside');
});

test('a snippet has no way to files, the network or processes', async t => {
  const session = await Console.open(t, client);
  const attempts = [
    `require('fs')`,
    `await import('node:child_process')`,
    `import fs from 'fs'; fs.readFileSync`,
    `await fetch('${site.origin}/fetched')`,
  ];
  for (const code of attempts) await refusal(session.run(code), 'SCRIPT_ERROR', 'NOT_SUPPORTED', 'NOT_ALLOWED');
  assert.ok(!site.requests.includes('/fetched'));
  const leaks = `['std', 'os', 'XMLHttpRequest', 'WebSocket', '__native', '__runtime'].filter(name => name in globalThis)`;
  assert.deepEqual(await session.value(leaks), []);
  assert.equal(await session.value('process.env.PRIVATE_TO_THE_SERVER'), undefined);
});
