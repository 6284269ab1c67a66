// A credential that no password field has taken is kept out of files, reports, answers and pictures, and still replays.
import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import http from 'node:http';
import { join } from 'node:path';
import { text as readText } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { Mcp } from '../agents/mcp-client';
import { openai } from '../models/mocks/openai';
import { KEY, startMock, type Turn } from '../models/mocks/server';
import { keysOf, runGoalCommand } from '../models/pilot';
import { call, done, press } from '../models/script';
import { evaluateOnce, makeFolder, type Owner, runCommand } from '../server/harness';
import { eventually } from '../support/deadline';
import { listen } from '../support/site';
import { Bench, readTree, serveProject, untilStored } from './bench';

/** Survives every escaping, and is in each longer start of the secret. */
const TELLTALE = 'marmal';
const SECRET = `${TELLTALE}ade@7Q/x9+z`;
const IN_URL = encodeURIComponent(SECRET);
const BASIC = `Basic ${btoa(`ann:${SECRET}`)}`;
const SPELLINGS = [TELLTALE, ...[0, 1, 2].map(skip => btoa(SECRET.slice(skip, skip + 6)))];

/** `send` waits for the answer, so that the app has had the request when a click ends. */
const SCRIPT = `<script>
  const $ = css => document.querySelector(css);
  function send(password) {
    const request = new XMLHttpRequest();
    request.open('POST', location.origin + '/in', false);
    request.send(JSON.stringify({ password }));
  }
  console.error('Opened ' + document.URL);
</script>`;
const SEND = `<button id=send onclick="send($('input').value)">Go</button>`;
const PAGES: Record<string, string> = {
  '/fragment': `<script>send(new URLSearchParams(location.hash.slice(1)).get('access_token'))</script>`,
  '/password': `<label>Password <input></label>${SEND}`,
  '/token': `<label>Access token <input></label>${SEND}`,
  '/key': `<input placeholder="API key">${SEND}`,
  '/login': `<label>Password <input type=password></label>${SEND}`,
  '/prompt': `<button id=send onclick="send(prompt('Enter your API key'))">Go</button>`,
  '/show': `<label>Password <span><input type=password></span></label>${SEND}
    <button id=show onclick="const { value } = $('input'); $('span').innerHTML = '<input>'; $('input').value = value">
    Show</button>`,
  '/logging': `<label>Password <input type=password oninput="console.log('Has', value); console.error({ value });
    fetch('/strength/' + encodeURIComponent(value)); throw new Error('Weak: ' + value)"></label>${SEND}`,
  '/filled': `<label>API key <input value="${SECRET}"></label>`,
  // The field is red while its text can be read, and white otherwise.
  '/picture': `<style>html { background: #0f0 }
    input { position: fixed; left: 25vw; top: 25vh; width: 50vw; height: 20vh; border: 0; outline: 0 }
    [type=text]:not(:placeholder-shown) { background: #f00 }</style>
    <input type=password aria-label=Password placeholder=" "><button onclick="$('input').type = 'text'">Show</button>`,
};

/** An app that counts the requests that bring it the secret. `/basic` asks for it. */
async function startApp() {
  const app = { origin: '', logins: 0, at: (path: string) => app.origin.replace('//', `//ann:${IN_URL}@`) + path };
  const server = http.createServer(async ({ url = '/', headers }, response) => {
    const { pathname, searchParams } = new URL(url, app.origin);
    const body = await readText(response.req).catch(() => '');
    const data = body.startsWith('{') ? JSON.parse(body) : Object.fromEntries(new URLSearchParams(body));
    const given = [searchParams.get('token'), headers['x-api-key'], data.password];
    const isIn =
      given.includes(SECRET) ||
      [BASIC, `Bearer ${SECRET}`].includes(`${headers.authorization}`) ||
      headers.cookie === `session=${SECRET}`;
    if (isIn) app.logins++;
    if (pathname === '/down') return void response.destroy();
    if (pathname === '/away') return void response.writeHead(302, { location: `${searchParams.get('to')}` }).end();
    const status = pathname === '/basic' && !isIn ? 401 : 200;
    response.writeHead(status, { 'content-type': 'text/html', 'www-authenticate': 'Basic realm="app"' });
    response.end(`<!doctype html><link rel=icon href=data:,>${SCRIPT}${PAGES[pathname] ?? ''}<h1>At ${pathname}</h1>`);
  });
  const { port, close } = await listen(server);
  closers.push(close);
  return Object.assign(app, { origin: `http://127.0.0.1:${port}` });
}
type App = Awaited<ReturnType<typeof startApp>>;

const closers: (() => Promise<void>)[] = [];
after(() => Promise.all(closers.map(close => close())));
const project = await makeFolder({ after });
const server = await serveProject({ after }, project, ['about:blank', '--allow-evaluate'], keysOf(KEY));
const folderOf = (bench: Bench, root = project) => join(root, '.footlight/sessions', bench.sessionId ?? 'default');

/** Fails with the first leak of each place. */
function assertNoLeak(places: Record<string, unknown>) {
  const leaks = Object.entries(places).flatMap(([name, content]) => {
    const text = JSON.stringify(content).replace(/;base64,[\w+/]+/g, '');
    const at = SPELLINGS.map(spelling => text.indexOf(spelling)).find(index => index >= 0);
    return at === undefined ? [] : [`${name}: ${text.slice(Math.max(0, at - 70), at + 30)}`];
  });
  assert.deepEqual(leaks, []);
}

/** All that a session has said and stored, and what it says when asked. */
async function placesOf(bench: Bench, root = project) {
  const answers: Record<string, unknown> = {};
  for (const method of ['getErrors', 'getLogs', 'getScreenSummary', 'getTreeSnapshot']) {
    answers[method] = await bench.call(method);
  }
  await bench.submit(`'the last entry'`);
  await bench.hear('the last entry');
  await untilStored(folderOf(bench, root), 'the last entry');
  return { ...(await readTree(folderOf(bench, root))), ...answers, events: bench.events, replies: bench.heard };
}

/** Saves the test, and gives its text and its export. */
async function save(bench: Bench, path: string, root = project) {
  await bench.call('saveTest', { path });
  return { saved: await readFile(join(root, path), 'utf8'), exported: await bench.call('exportTest', { to: 'ts' }) };
}

async function assertReplays(bench: Bench, app: App) {
  app.logins = 0;
  const view = await bench.ask('runTest');
  assert.match(`${view.summary}`, /^Passed/, JSON.stringify(view.steps));
  assert.ok(app.logins, `the app did not get the secret from ${JSON.stringify(view.steps.map(step => step.code))}`);
}

type Act = (bench: Bench, app: App) => Promise<unknown>;

/** Each entry is run in the console, and added to the test. */
function entered(...entries: string[]): Act {
  return async (bench, app) => {
    for (const entry of entries) {
      const code = entry.replace('{{basic}}', app.at('/basic')).replace('{{origin}}', app.origin);
      assert.equal((await bench.submit(code)).error, null);
      await bench.command('/add');
    }
  };
}

function recorded(path: string, act: Act): Act {
  return async (bench, app) => {
    await bench.run(`await page.goto('${path}')`);
    await bench.ask('startRecording');
    await act(bench, app);
    await bench.ask('stopRecording');
  };
}

function visited(path: string, address: (app: App) => string): Act {
  return recorded('/', async (bench, app) => {
    await bench.ask('browse', { action: 'open', address: address(app) });
    await bench.run(`await getByText('At ${path}').waitFor()`);
  });
}

function typed(path: string, ...thenClicked: string[]): Act {
  return recorded(path, async bench => {
    await bench.click('input');
    await bench.type(SECRET);
    for (const selector of [...thenClicked, '#send']) await bench.click(selector);
  });
}

const GO = `await page.getByText('Go').click()`;
/** The credential is no literal in the call that sends it. */
const COMPUTED = {
  'a token in a template': `const tab = 1; await page.goto(\`/in?tab=\${tab}&token=${IN_URL}\`)`,
  'a token in a variable': `const token = '${SECRET}';
    await page.request.get('/in', { headers: { Authorization: \`Bearer \${token}\` } })`,
};
const WAYS: Record<string, Act> = {
  ...Object.fromEntries(Object.entries(COMPUTED).map(([name, code]) => [name, entered(code)])),
  'address bar: user and password': visited('/basic', app => app.at('/basic')),
  'address bar: a token in the query': visited('/in', app => `${app.origin}/in?tab=1&token=${IN_URL}`),
  'address bar: a token in the fragment': visited('/fragment', app => `${app.origin}/fragment#access_token=${IN_URL}`),
  'goto: user and password': entered(`await page.goto('{{basic}}')`),
  'goto: a token': entered(`await page.goto('/in?token=${IN_URL}')`),
  'a bearer token': entered(
    `await page.setExtraHTTPHeaders({ Authorization: 'Bearer ${SECRET}' })`,
    `await page.goto('/in')`,
  ),
  'a Basic header that the code encodes': entered(
    `await page.request.get('/in', { headers: { Authorization: 'Basic ' + btoa('ann:${SECRET}') } })`,
  ),
  'an API key header': entered(`await page.request.get('/in', { headers: { 'X-API-Key': '${SECRET}' } })`),
  'an API key header in Python': entered(`page.request.get("/in", headers={"X-API-Key": "${SECRET}"})`),
  httpCredentials: entered(
    `const other = await browser.newContext({ httpCredentials: { username: 'ann', password: '${SECRET}' } });
    await (await other.newPage()).goto('{{origin}}/basic')`,
  ),
  'a cookie': entered(
    `await context.addCookies([{ name: 'session', value: '${SECRET}', domain: '127.0.0.1', path: '/' }])`,
    `await page.goto('/in')`,
  ),
  'a Cookie header': entered(`await page.request.get('/in', { headers: { Cookie: 'session=${SECRET}' } })`),
  'a password in data': entered(`await page.request.post('/in', { data: { user: 'ann', password: '${SECRET}' } })`),
  'a password in a form': entered(`await page.request.post('/in', { form: { password: '${SECRET}' } })`),
  'a password in JSON text': entered(`await page.request.post('/in', { data: '{"password": "${SECRET}"}' })`),
  'a text field labelled Password': typed('/password'),
  'a text field labelled Access token': typed('/token'),
  'a text field for an API key, filled by code': entered(
    `await page.goto('/key')`,
    `await page.locator('input').fill('${SECRET}')`,
    GO,
  ),
  'a Show button that replaces the input': typed('/show', '#show'),
  'a page that logs the field at each key': typed('/logging'),
  'a page that logs each key of pressSequentially': entered(
    `await page.goto('/logging')`,
    `await page.locator('input').pressSequentially('${SECRET}')`,
    GO,
  ),
  'a prompt that a person answers': recorded('/prompt', async bench => {
    const clicked = bench.click('#send');
    const promptOf = () => bench.events.findLast(event => event.method === 'view')?.params.prompt as { id: number };
    await bench.ask('answerPrompt', { id: (await eventually('prompt', promptOf)).id, accept: true, text: SECRET });
    await clicked;
    await bench.run(`await locator('h1').waitFor()`);
  }),
  'a prompt that code answers': entered(
    `await page.goto('/prompt')`,
    `page.once('dialog', dialog => dialog.accept('${SECRET}')); ${GO}`,
  ),
};

test('a credential is kept, and its test replays', { concurrency: 3 }, async t => {
  const apps = new Map<string, App>();
  const env: Record<string, string> = {};
  const cases = Object.entries(WAYS).map(([name, act], index) =>
    t.test(name, async t => {
      const app = await startApp();
      const bench = await Bench.create(t, server.url, app.origin);
      await act(bench, app);
      assert.ok(app.logins, 'the app did not get the secret');
      const files = await save(bench, `saved/${index}.md`);
      // One run takes them all, so each needs variables of its own.
      let text = files.saved;
      for (const [variable, value] of Object.entries((await bench.value('({ ...process.env })')) as typeof env)) {
        env[`${variable}_${index}`] = value;
        text = text.replace(new RegExp(`\\b${variable}\\b`, 'g'), `${variable}_${index}`);
      }
      await writeFile(join(project, `saved/kept-${index}.md`), text);
      apps.set(name, Object.assign(app, { logins: 0 }));
      // Whether a watcher hears of so quick an entry while it runs is chance, so that has a test of its own.
      const watcher = name in COMPUTED ? await Bench.watch(t, server.url, bench.sessionId) : bench;
      assertNoLeak({ ...files, ...(await placesOf(watcher)) });
    }),
  );
  await Promise.all(cases);
  await t.test('each replays in footlight run, whose reports keep it too', async () => {
    const args = ['run', 'kept-', '--junit', 'reports/junit.xml', '--html', 'reports'];
    const { status, stdout, stderr } = await runCommand(args, { cwd: project, env });
    assert.equal(status, 0, stdout + stderr);
    assert.deepEqual(
      [...apps].flatMap(([name, app]) => (app.logins ? [] : [name])),
      [],
    );
    assertNoLeak({ stdout, stderr, server: server.output, ...(await readTree(join(project, 'reports'))) });
  });
});

for (const [name, code] of Object.entries(COMPUTED)) {
  test(`an entry that has yet to send its credential does not show it: ${name}`, async t => {
    const bench = await Bench.create(t, server.url, 'about:blank');
    const running = bench.submit(`await locator('#never').click({ timeout: 0 }); ${code}`);
    await bench.hear('#never');
    await bench.call('cancel');
    await running;
    assertNoLeak({ events: bench.events, replies: bench.heard });
  });
}

test('the text of a fill that missed a password field is kept', { concurrency: 3 }, async t => {
  const app = await startApp();
  const missed = [`getByLabel('Pasword')`, `locator('#nothing')`].map(locator =>
    t.test(locator, async t => {
      const bench = await Bench.create(t, server.url, app.origin);
      await bench.run(`await page.goto('/login')`);
      assert.ok((await bench.submit(`await page.${locator}.fill('${SECRET}', { timeout: 50 })`)).error);
      await bench.command('/add');
      assertNoLeak({ ...(await save(bench, `saved/${bench.sessionId}.md`)), ...(await placesOf(bench)) });
    }),
  );
  await Promise.all(missed);
});

const STARTS: Record<string, (app: App) => string> = {
  'user and password': app => app.at('/basic'),
  'a token': app => `${app.origin}/in?token=${IN_URL}`,
};

for (const [name, address] of Object.entries(STARTS)) {
  test(`a start URL with ${name}`, async t => {
    const [app, cwd] = [await startApp(), await makeFolder(t)];
    const started = await serveProject(t, cwd, [address(app)]);
    const bench = await Bench.watch(t, started.url);
    await bench.run(`await locator('h1').waitFor()`);
    await bench.ask('startRecording');
    await bench.click('h1');
    await bench.ask('stopRecording');
    const files = await save(bench, 'start.md', cwd);
    await t.test('replays in the Test tab', () => assertReplays(bench, app));
    await t.test('replays in footlight run, given the secrets that it declares', async () => {
      const env = (await bench.value('({ ...process.env })')) as Record<string, string>;
      app.logins = 0;
      const { status, stdout, stderr } = await runCommand(['run', 'start.md', '--html', 'report'], { cwd, env });
      assert.ok(status === 0 && app.logins, files.saved + stdout + stderr);
      assertNoLeak({ stdout, stderr });
    });
    await t.test('is kept', async () => {
      const mcp = await Mcp.overHttp(t, `${started.url}/mcp`);
      await mcp.use('browser_state');
      const told = { answers: mcp.heard, instructions: mcp.client.getInstructions(), ...(await placesOf(bench, cwd)) };
      await started.stop();
      assertNoLeak({ ...files, ...told, ...(await readTree(cwd)), output: started.output });
    });
    await t.test('is kept from a model', async t => {
      const flight = { url: address(app), script: [call('browser_assert', { that: 'visible', text: 'At' }), done()] };
      const { status, output, mock, folder } = await runGoalCommand(t, flight, ['--save', 'goal.md']);
      assert.equal(status, 0, output);
      assertNoLeak({ output, requests: mock.exchanges.map(({ body }) => body), ...(await readTree(folder)) });
    });
  });
}

test('a failure quotes no credential', async t => {
  const app = await startApp();
  const down = `${app.at('/down')}?token=${IN_URL}`;
  await t.test('of a start URL', async t => {
    const cwd = await makeFolder(t);
    const { status, stdout, stderr } = await runCommand(['eval', '--url', down, 'page.title()'], { cwd });
    assert.notEqual(status, 0);
    assertNoLeak({ stdout, stderr });
  });
  await t.test('in the reports of a run', async t => {
    const steps = [
      `await page.goto('${down}');`,
      `await page.request.post('/down', { headers: { 'X-API-Key': '${SECRET}' } });`,
      `await page.goto('/in?token=${IN_URL}'); await expect(page).toHaveURL('/', { timeout: 50 });`,
      `await page.goto('/login'); await page.getByLabel('Pasword').fill('${SECRET}', { timeout: 50 });`,
    ];
    const files = steps.map((code, index) => [`${index}.md`, `- Fail\n  \`\`\`js\n  ${code}\n  \`\`\`\n`]);
    for (const [path, text] of files) {
      const cwd = await makeFolder(t, { [path]: text });
      const args = ['run', path, '--base-url', app.origin, '--junit', 'out/junit.xml', '--html', 'out'];
      const { status, stdout, stderr } = await runCommand(args, { cwd });
      assert.equal(status, 1, stdout + stderr);
      assertNoLeak({ stdout, stderr, ...(await readTree(join(cwd, 'out'))) });
    }
  });
});

async function connectModel(owner: Owner, bench: Bench, script: Turn[]) {
  const mock = await startMock(openai, script);
  owner.after(mock.close);
  await bench.call('setModel', { model: `${openai.provider}:${openai.model}`, url: mock.url });
  return mock;
}

async function openAt(owner: Owner, path: string) {
  const app = await startApp();
  const { sessionId } = await Bench.create(owner, server.url, app.origin);
  const bench = await Bench.watch(owner, server.url, sessionId, true);
  await bench.run(`await page.goto('${path}')`);
  return { app, bench, mcp: await Mcp.overHttp(owner, `${server.url}/mcp?session=${sessionId}`) };
}

for (const wording of ['Log in with password %', 'Log in with password "%"']) {
  test(`a model is told no password, and its test replays: ${wording}`, async t => {
    const { app, bench } = await openAt(t, '/logging');
    const typeIt: Turn = ({ inputs }) =>
      call('browser_type', { label: 'Password', text: /\$\{\w+\}/.exec(inputs[0].text)?.[0] });
    const mock = await connectModel(t, bench, [typeIt, press('Go'), done()]);
    const goal = wording.replace('%', SECRET);
    const { status } = await bench.ask<{ status: string }>('runGoal', { goal });
    assert.deepEqual([status, mock.rejections], ['done', []]);
    assert.equal(await bench.value(`locator('input').inputValue()`), SECRET);
    await bench.ask('saveGoalAsTest');
    const files = await save(bench, `saved/${bench.sessionId}.md`);
    await assertReplays(bench, app);
    const requests = mock.exchanges.map(({ body }) => body);
    assertNoLeak({ ...files, requests, ...(await placesOf(bench)) });
  });
}

test('an MCP agent', async t => {
  await t.test('is not told again what it has sent, and its test replays', async t => {
    const { app, bench, mcp } = await openAt(t, '/');
    await mcp.use('browser_navigate', { url: `/token?token=${IN_URL}` });
    await mcp.use('browser_type', { label: 'Access token', text: SECRET });
    await mcp.use('browser_click', { role: 'button', name: 'Go' });
    await mcp.use('save_test', { name: 'Agent', path: 'saved/agent.md' });
    await bench.ask('openTest', { path: 'saved/agent.md' });
    await assertReplays(bench, app);
    assert.equal(app.logins, 2);
    assertNoLeak({ answers: mcp.heard, ...(await save(bench, 'saved/agent.md')), ...(await placesOf(bench)) });
  });
  await t.test('saves a request that logs in, without its password', async t => {
    const { app, bench, mcp } = await openAt(t, '/');
    await mcp.use('browser_navigate', { url: '/login' });
    await mcp.use('run_snippet', { code: `await page.request.post('/in', { data: { password: '${SECRET}' } })` });
    await mcp.use('save_test', { name: 'Request', path: 'saved/request.md' });
    await bench.ask('openTest', { path: 'saved/request.md' });
    assertNoLeak({ answers: mcp.heard, ...(await save(bench, 'saved/request.md')) });
    await assertReplays(bench, app);
  });
  await t.test('is not told a key that the page has filled in', async t => {
    const { bench, mcp } = await openAt(t, '/filled');
    assert.match((await mcp.use('browser_state')).text, /API key/);
    assertNoLeak({ answers: mcp.heard, ...(await placesOf(bench)) });
  });
  await t.test('is not told a short password that is shown', async t => {
    const { bench, mcp } = await openAt(t, '/show');
    await bench.run(`await locator('input').fill('Z7q'); await locator('#show').click()`);
    assert.doesNotMatch((await mcp.use('browser_state')).text, /Z7q/);
  });
});

/** What a picture of `/picture` shows of the field. Any red counts, and the green is looked for on each side. */
const look = (base64: string) => `await page.evaluate(async base64 => {
  const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), it => it.charCodeAt(0))]));
  const { width, height } = picture;
  const canvas = new OffscreenCanvas(width, height).getContext('2d');
  canvas.drawImage(picture, 0, 0);
  const { data } = canvas.getImageData(0, 0, width, height);
  const is = (colour, at) => colour.every((part, index) => Math.abs(data[at + index] - part) < 50);
  const place = (x, y) => 4 * (Math.floor(y * height) * width + Math.floor(x * width));
  let red = 0;
  for (let at = 0; at < data.length; at += 4) red += is([255, 0, 0], at);
  if (red > width * height / 500) return 'readable';
  const isPage = [[0.2, 0.35], [0.8, 0.35], [0.5, 0.2], [0.5, 0.5]].every(it => is([0, 255, 0], place(...it)));
  return isPage ? (is([255, 255, 255], place(0.6, 0.35)) ? 'hidden' : 'covered') : 'other';
}, '${base64}')`;

const embeddedIn = (text: string) => Array.from(text.matchAll(/data:image\/\w+;base64,([\w+/=]+)/g), ([, it]) => it);

test('a shown password is covered', async t => {
  const decoder = await Bench.create(t, server.url, 'about:blank');
  async function looksOf(pictures: string[]): Promise<Set<unknown>> {
    const looks = new Set();
    for (const picture of new Set(pictures)) looks.add((await decoder.run(look(picture), 30_000)).value);
    return looks;
  }
  async function assertCovered(pictures: string[]) {
    const looks = await looksOf(pictures);
    assert.ok(looks.has('covered') && !looks.has('readable'), [...looks].join());
  }
  async function storedBy(bench: Bench, kind: string): Promise<string[]> {
    const paths = Object.keys(await readTree(folderOf(bench))).filter(path => path.startsWith(kind));
    const jpegs = paths.filter(path => path.endsWith('.jpg'));
    return Promise.all(jpegs.map(path => readFile(join(folderOf(bench), path), 'base64')));
  }
  const show = `await locator('input').fill('${SECRET}'); await locator('button').click()`;

  await t.test('in thumbnails, the call log and captureScreenshot', async t => {
    const { bench } = await openAt(t, '/picture');
    await bench.ask('startRecording');
    await bench.click('input');
    await bench.type(SECRET);
    await bench.click('button');
    await eventually('thumbnail', async () => (await bench.ask('getTest')).steps[2]?.picture);
    await bench.ask('stopRecording');
    await bench.submit(`await locator('h1').click()`);
    await bench.submit('await page.screenshot()');
    const { base64 } = (await bench.call('captureScreenshot')) as { base64: string };
    await assertCovered([base64]);
    const { events, replies, ...stored } = await placesOf(bench);
    await assertCovered(await storedBy(bench, 'thumbnails'));
    const logged = [...(await storedBy(bench, 'pictures')), ...embeddedIn(JSON.stringify([stored, events]))];
    assert.ok(!(await looksOf(logged)).has('readable'));
    assert.ok((await looksOf(embeddedIn(JSON.stringify(replies)))).has('readable'), 'the person’s own screenshot');
  });
  await t.test('in a goal’s report, and for its model', async t => {
    const { bench } = await openAt(t, '/picture');
    await bench.run(`await locator('input').fill('${SECRET}')`);
    const script = [press('Show'), call('browser_screenshot'), call('browser_click', { text: 'At /picture' }), done()];
    const mock = await connectModel(t, bench, script);
    const { status, report } = await bench.ask<{ status: string; report: string }>('runGoal', { goal: 'Show it' });
    assert.deepEqual([status, mock.rejections], ['done', []]);
    await assertCovered(embeddedIn(await readFile(report, 'utf8')));
    const sent = await looksOf(mock.exchanges.flatMap(({ body }) => embeddedIn(body)));
    assert.ok(sent.has('hidden') && !sent.has('readable'), [...sent].join());
  });
  await t.test('for an MCP agent', async t => {
    const { bench, mcp } = await openAt(t, '/picture');
    await bench.run(show);
    for (const [name, input] of Object.entries({
      browser_screenshot: {},
      run_snippet: { code: 'page.screenshot()' },
    })) {
      const answer = JSON.stringify(await mcp.client.callTool({ name, arguments: input }));
      const images = Array.from(answer.matchAll(/"data":"([^"]+)"/g), ([, data]) => data);
      assert.ok(!(await looksOf([...images, ...embeddedIn(answer)])).has('readable'), name);
    }
  });
  await t.test('in the HTML report of a run', async t => {
    const code = `await page.goto('/picture'); ${show.replaceAll('locator', 'page.locator')}; expect(1).toBe(2);`;
    const cwd = await makeFolder(t, { 'shown.md': `- Show\n  \`\`\`js\n  ${code}\n  \`\`\`\n` });
    const { origin } = await startApp();
    const { status, stdout } = await runCommand(['run', 'shown.md', '--base-url', origin, '--html', 'out'], { cwd });
    assert.equal(status, 1, stdout);
    const report = await readFile(join(cwd, 'out/index.html'), 'utf8');
    await assertCovered(embeddedIn(report));
    assertNoLeak({ stdout, report });
  });
});

test('--http-credentials answers only the app, and an origin that is named', async t => {
  const [app, named, stranger] = [await startApp(), await startApp(), await startApp()];
  const flags = ['--http-credentials', `ann:${SECRET}`, '--http-credentials-origin', named.origin];
  const tour = `const statuses = [];
    for (const origin of ${JSON.stringify([app, named, stranger].map(it => it.origin))}) {
      statuses.push((await page.request.get(origin + '/basic')).status());
      await page.goto('${app.origin}/away?to=' + origin + '/basic').catch(() => {});
    }`;
  const assertAnswered = () => {
    assert.deepEqual([app.logins >= 2, named.logins >= 2, stranger.logins], [true, true, 0]);
    app.logins = named.logins = 0;
  };
  await t.test('in the console', async t => {
    const cwd = await makeFolder(t);
    const statuses = await evaluateOnce([...flags, '--url', app.origin], `${tour} statuses`, { cwd });
    assert.deepEqual(statuses, [200, 200, 401]);
    assertAnswered();
  });
  await t.test('in a run, where the test names the app', async t => {
    const code = tour.replaceAll('\n', ' ');
    const text = `---\nbaseUrl: ${app.origin}\n---\n- Tour\n  \`\`\`js\n  ${code}\n  \`\`\`\n`;
    const { status, stdout } = await runCommand(['run', 'tour.md', ...flags], {
      cwd: await makeFolder(t, { 'tour.md': text }),
    });
    assert.equal(status, 0, stdout);
    assertAnswered();
  });
});
