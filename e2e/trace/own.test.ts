// The snapshots of a session's own actions, and the traces that it saves.
import assert from 'node:assert/strict';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { after, describe, test, type TestContext } from 'node:test';
import { footlightRun } from '../run/harness';
import { markdownOf } from '../run/project';
import { makeFolder, refusal, startServer, startSite } from '../server/harness';
import { PLAYWRIGHT_CLI } from '../support/playwright';
import { runToEnd } from '../support/process';
import { explainAsJson, launchPlaywright, TimelineConsole, WITH_BROWSER } from './harness';
import { PASSWORD, startApp } from './project';
import { openInViewer } from './viewer';
import { readZip, textInZip } from './zip';

const SECRETS = { filled: 'walnut-Drum-31', hidden: 'f3a9c1d7e5b2', meta: '0b7e44aa19cd', key: 'pk-6612-heron' };

const counter = (name: string) => `<title>${name}</title><link rel=stylesheet href=/site.css><h1>${name}</h1>
  <button onclick="clicks.textContent++">Add</button> <p id=clicks>0</p>`;

const site = await startSite(
  { after },
  {
    '/one': counter('One'),
    '/two': counter('Two'),
    '/site.css': 'h1 { width: 123px }',
    '/parts': `${counter('Parts')}<style></style><div id=host></div><iframe src=/two></iframe>
      <form><label>Name <input name=firstChild></label><input name=attributes><input name=nodeName></form>
      <script>
        document.styleSheets[1].insertRule('#clicks { width: 45px }');
        host.attachShadow({ mode: 'open' }).innerHTML = '<b>In the shade</b>';
      </script>`,
    '/rows': `${counter('Rows')}<table>${'<tr><td>Row<td><input type=checkbox>'.repeat(500)}</table>`,
    '/list': `<div id=panel hidden><div id=list style="height: 50px; overflow: auto"><p style="height: 500px">Long</div></div>
      <p id=first><b>Old</b></p><p id=second></p><button>Go</button>`,
    '/login': `<meta name=csrf-token content=${SECRETS.meta}><input type=hidden name=_token value=${SECRETS.hidden}>
      <input type=hidden name=plan value=starter> <label>API key <input value=${SECRETS.key}></label>
      <label>Password <input type=password id=typed oninput="this.setAttribute('value', this.value)"></label>
      <p><label>Current <input type=password id=filled value=${SECRETS.filled}></label> <span id=shown></span>
      <button onclick="typed.type = filled.type = 'text'; shown.textContent = filled.value">Show</button>`,
  },
);
const project = await makeFolder({ after });
const { server, client } = await startServer({ after }, [], {
  cwd: project,
  env: WITH_BROWSER,
});

async function openSession(t: TestContext, { isWatched = true } = {}): Promise<TimelineConsole> {
  const { sessionId } = await client.call<{ sessionId: string }>('createSession', { baseUrl: site.origin });
  t.after(() => client.closeSession(sessionId));
  const session = await TimelineConsole.connect(t, server.url, sessionId);
  if (isWatched) await session.call('watch', { pictures: false });
  return session;
}

const STATE = `[await page.title(), await page.locator('#clicks').innerText()]`;

describe('looking back', () => {
  test('each line of an entry has its own before and after, and the live page is left as it was', async t => {
    const session = await openSession(t);
    await session.run(`await page.goto('/one'); await page.getByText('Add').click();
      await page.goto('/two'); await page.getByRole('button').dblclick();`);
    const moments = [
      [`getByText('Add')`, 'before', 'One', '0'],
      [`getByText('Add')`, 'after', 'One', '1'],
      ['dblclick', 'before', 'Two', '0'],
    ] as const;
    for (const [title, phase, ...state] of moments) {
      await session.show(title, phase);
      assert.deepEqual(await session.value(STATE), state);
    }
    await refusal(session.run(`page.getByText('Add').click()`), 'NOT_ALLOWED');
    await session.call('showSnapshot');
    assert.deepEqual(await session.value(`await page.getByText('Add').click(); ${STATE}`), ['Two', '3']);
  });

  test('an action in another tab has snapshots, and so has a failed assertion', async t => {
    const session = await openSession(t);
    await session.run(`await page.goto('/one'); const other = await context.newPage(); await other.goto('/two');
      await page.getByText('Add').click(); await other.getByRole('button').dblclick();`);
    await refusal(session.run(`await expect(other.locator('h1')).toBeHidden({ timeout: 50 })`), 'ASSERTION_FAILED');
    assert.equal((await session.action('toBeHidden')).status, 'error');
    const moments = { toBeHidden: ['Two', '2'], [`getByText('Add')`]: ['One', '1'], dblclick: ['Two', '2'] };
    for (const [title, state] of Object.entries(moments)) {
      await session.show(title);
      assert.deepEqual(await session.value(STATE), state, title);
    }
  });

  test('what no observer hears of is kept: a change out of the document, a new shadow root, a scroll', async t => {
    const session = await openSession(t);
    await session.run(`await page.goto('/list');
      await page.evaluate(() => (window.kept = first.firstChild).remove());
      await page.evaluate(() => {
        kept.firstChild.data = 'New';
        second.append(kept);
        panel.hidden = false;
        list.scrollTop = 90;
      });
      await page.evaluate(() => { list.attachShadow({ mode: 'open' }).innerHTML = '<i>Shade</i><slot></slot>' });
      await page.evaluate(() => { document.querySelector('button').onclick = () => (list.scrollTop = 200) });
      await page.getByText('Go').click();`);
    const state = `[await page.locator('#second, i').allInnerTexts(), await page.locator('#list').evaluate(it => it.scrollTop)]`;
    await session.show(`getByText('Go')`);
    assert.deepEqual(await session.value(state), [['Shade', 'New'], 200]);
    await session.run(`await expect(page.getByText('Go')).toBeFocused()`);
  });

  test('the page cannot tell', async t => {
    const session = await openSession(t);
    await session.run(`await page.addInitScript(() => {
        addEventListener('load', () => {
          window.heard = [];
          const note = records => heard.push(...records.map(record => record.target.id));
          new MutationObserver(note).observe(document, { subtree: true, childList: true, attributes: true });
          window.namesOf = () => [window, document, ...document.querySelectorAll('*')].flatMap(Reflect.ownKeys).length;
          window.names = 0;
          names = namesOf();
        });
      });
      await page.goto('/parts'); await page.getByText('Add').click();`);
    assert.deepEqual(await session.value('page.evaluate(() => [heard, namesOf() - names])'), [['clicks'], 0]);
  });

  test('nothing is kept while nobody watches', async t => {
    const session = await openSession(t, { isWatched: false });
    await session.run(`await page.goto('/one'); await page.getByText('Add').click();`);
    assert.match((await refusal(session.show('click'), 'INVALID_REQUEST')).message, /No snapshot/);
  });
});

describe('a saved trace', () => {
  test('has no secret, typed, filled in, shown or hidden', async t => {
    const session = await openSession(t);
    await session.run(`await page.goto('/login'); await page.getByLabel('Password').fill('${PASSWORD}');
      await page.getByRole('button').click(); await page.waitForFunction(() => !!shown.textContent);`);
    await session.call('saveTrace', { path: 'login.zip' });
    const text = await textInZip(join(project, 'login.zip'));
    assert.deepEqual(
      [PASSWORD, ...Object.values(SECRETS)].filter(secret => text.includes(secret)),
      [],
    );
    assert.match(text, /starter/);
  });

  test('has what is unchanged only once', async t => {
    const session = await openSession(t);
    await session.run(`await page.goto('/rows'); for (const _ of [1, 2, 3]) await page.getByText('Add').click();`);
    await session.call('saveTrace', { path: 'rows.zip' });
    assert.equal((await textInZip(join(project, 'rows.zip'))).match(/"Row"/g)?.length, 500);
  });

  test("opens in Playwright's viewer and its command line", async t => {
    const session = await openSession(t);
    await session.run(`await page.goto('/parts'); await page.getByLabel('Name').fill('Ada');
      await page.frameLocator('iframe').getByText('Add').click(); await page.getByRole('button').click();`);
    await session.call('saveTrace', { path: 'parts.zip' });
    const cli = (...args: string[]) => runToEnd(process.execPath, [PLAYWRIGHT_CLI, 'trace', ...args], { cwd: project });
    assert.equal((await cli('open', 'parts.zip')).status, 0);
    assert.match((await cli('actions')).stdout, /goto\('\/parts'\).*fill\('Ada'\).*getByRole\('button'\)\.click/s);

    const page = await (await launchPlaywright(t)).newPage();
    const snapshot = await openInViewer(t, page, join(project, 'parts.zip'), `getByRole('button').click()`);
    await snapshot.locator('#clicks', { hasText: '1' }).waitFor();
    await snapshot.getByText('In the shade').waitFor();
    await snapshot.frameLocator('iframe').locator('#clicks', { hasText: '1' }).waitFor();
    assert.equal(await snapshot.getByLabel('Name').inputValue(), 'Ada');
    const widths = snapshot.locator('h1, #clicks').evaluateAll(all => all.map(each => each.clientWidth));
    assert.deepEqual(await widths, [123, 45]);
  });

  test('is left by a Markdown test that fails, and is explained', async t => {
    const app = await startApp(t);
    const steps = [`await page.goto('${app.origin}');`, `await page.getByText('Svae').click({ timeout: 300 });`];
    const folder = await makeFolder(t, { 'save.md': markdownOf({ name: 'Saves' }, ...steps) });
    assert.equal((await footlightRun(folder, ['save.md'])).status, 1);
    const files = await readdir(join(folder, 'test-results'), { recursive: true });
    assert.equal(files.filter(file => /^[^/]+\/trace\.zip$/.test(file)).length, 1, files.join());
    const [failure] = (await explainAsJson('test-results', folder)).failures;
    assert.match(failure?.test ?? '', /Saves/);
    assert.match(failure?.explanation.suggestions[0]?.code ?? '', /'Save'/);
    assert.match(failure?.place ?? '', /^save\.md:\d+$/);
  });
});

describe('context.tracing', () => {
  async function titlesIn(name: string): Promise<string[]> {
    const lines = String((await readZip(join(project, name)))['trace.trace'])
      .trim()
      .split('\n');
    return lines.map(line => JSON.parse(line)).flatMap(({ type, title }) => (type === 'before' ? [title] : []));
  }

  test('records with nobody watching, a chunk at a time', async t => {
    const session = await openSession(t, { isWatched: false });
    await session.run(`await page.goto('/two');
      await context.tracing.start({ snapshots: true, screenshots: true });
      await context.tracing.group('Visit'); await page.goto('/one'); await context.tracing.groupEnd();
      await context.tracing.stopChunk({ path: 'first.zip' });
      await page.getByText('Add').dblclick();
      await context.tracing.startChunk();
      await page.getByText('Add').click();
      await context.tracing.stop({ path: 'second.zip' });`);
    assert.deepEqual(await titlesIn('first.zip'), [`page.goto('/one')`]);
    assert.deepEqual(await titlesIn('second.zip'), [`getByText('Add').click()`]);

    const path = join(project, 'second.zip');
    const opened = await TimelineConsole.upload(t, server.url, path);
    assert.deepEqual(await opened.value(STATE), ['One', '3']);
    const snapshot = await openInViewer(t, await (await launchPlaywright(t)).newPage(), path, `getByText('Add')`);
    await snapshot.locator('#clicks', { hasText: '3' }).waitFor();
  });

  test("answers misuse with Playwright's errors", async t => {
    const code = `const errors = [];
      for (const [method, argument] of [
        ['stop'], ['stopChunk'], ['groupEnd'], ['stop', { path: 'none.zip' }], ['startChunk'], ['start', { name: 1 }],
        ['start'], ['start'], ['group', 1], ['stopChunk'], ['stopChunk', { path: 'none.zip' }], ['start'], ['stop'], ['start'],
      ]) errors.push(await context.tracing[method](argument).then(() => method, error => error.message));`;
    const context = await (await launchPlaywright(t)).newContext();
    const expected = await new Function('context', `return (async () => { ${code} return errors })()`)(context);
    assert.deepEqual(await (await openSession(t)).value(`${code} errors`), expected);
  });

  test('refuses a second context, and a path outside the project', async t => {
    const session = await openSession(t);
    await session.run(
      `await browser.newContext(); const second = await browser.newContext(); await context.tracing.start();`,
    );
    await refusal(session.run('second.tracing.start()'), 'NOT_SUPPORTED');
    const path = JSON.stringify(join(await makeFolder(t), 'trace.zip'));
    await refusal(session.run(`context.tracing.stop({ path: ${path} })`), 'NOT_ALLOWED');
  });

  test('starts again in a pasted script that failed the last time', async t => {
    const session = await openSession(t);
    const start = `const context = await (await chromium.launch()).newContext(); await context.tracing.start();`;
    await refusal(session.run(`{ ${start} throw new Error('Early') }`), 'SCRIPT_ERROR');
    await session.run(`{ ${start} await context.tracing.stop() }`);
  });
});
