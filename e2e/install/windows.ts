// footlight.exe in Wine, which `scripts/cross windows` runs. The browser is this system's, reached over its socket.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { makeFolder, startSite } from '../server/harness';
import { startChromium } from '../support/chromium';
import { runToEnd, supervise } from '../support/process';
import { connect } from '../support/product';

const EXE = process.env.FOOTLIGHT_EXE ?? '';
const env = { WINEDEBUG: '-all', FOOTLIGHT_BROWSER: undefined };

const site = await startSite(
  { after },
  { '/': '<button onclick="this.textContent = `Saved`">Save</button><input type="file">' },
);
const browser = await startChromium();
after(browser.stop);
const { port, pathname } = new URL(browser.socketUrl);
const lines = (...all: string[]) => all.map(line => `${line}\r\n`).join('');
const cwd = await makeFolder(
  { after },
  {
    'pages/save.ts': `export const save = page => page.getByText(/^Save/).click();`,
    'tests/save.md': lines(
      '1. Save',
      '   ```js',
      `   await page.goto('${site.origin}');`,
      `   await page.getByText(/^Save/).click();`,
      `   await expect(page.getByText(/^Save/)).toHaveText('Saved');`,
      '   ```',
    ),
    'tool.cmd': lines('@echo started %* >tool.txt', '@exit /b 3'),
    'port.txt': `${port}\n${pathname}`,
    'chrome.cmd': lines('@copy port.txt profile\\DevToolsActivePort', '@ping -n 30 127.0.0.1 >nul'),
    'silent.cmd': lines('@ping -n 90 127.0.0.1 >nul'),
    'profile/empty': '',
  },
);

const run = (...args: string[]) => runToEnd('wine', [EXE, ...args], { cwd, env, hangMs: 120_000 });
const onBrowser = (...args: string[]) => run(...args, '--cdp', browser.httpUrl);

test('a snippet imports a file of the project, acts, uploads and saves a screenshot', async () => {
  const code = `import { save } from './pages/save';
    await page.goto('${site.origin}');
    await save(page);
    await page.locator('input').setInputFiles('pages\\\\save.ts');
    await page.screenshot({ path: 'shots/page.png' });
    [process.platform, process.cwd(), await page.getByText(/^Save/).textContent(), await page.locator('input').inputValue()]`;
  const { stdout, stderr } = await onBrowser('eval', '--json', code);
  const [platform, folder, ...seen] = JSON.parse(stdout).value ?? assert.fail(stdout + stderr);
  assert.deepEqual([platform, ...seen], ['win32', 'Saved', 'C:\\fakepath\\save.ts']);
  assert.match(folder, /^[A-Z]:[\\/]/);
  assert.equal((await readFile(join(cwd, 'shots/page.png'))).toString('latin1', 1, 4), 'PNG');
});

test('a path outside the project is refused', async () => {
  for (const path of ['..\\\\out.png', 'C:\\\\out.png', '\\\\out.png']) {
    const { stdout } = await onBrowser('eval', '--json', `await page.screenshot({ path: '${path}' })`);
    assert.equal(JSON.parse(stdout).error?.code, 'NOT_ALLOWED', path);
  }
});

test('a Markdown test runs and is exported', async () => {
  const ran = await onBrowser('run', 'tests\\save.md');
  assert.equal(ran.status, 0, ran.stdout + ran.stderr);
  assert.match((await run('export', 'tests/save.md')).stdout, /toHaveText\('Saved'\)/);
});

test('the console is served, and opens and saves a test', async t => {
  const args = [EXE, 'serve', '--port', '0', '--no-open', '--data-dir', 'data', '--cdp', browser.httpUrl];
  const server = supervise(spawn('wine', args, { cwd, env: { ...process.env, ...env }, detached: true }));
  t.after(server.stop);
  const url = await server.waitForOutput('stdout', /http:\/\/127\.0\.0\.1:\d+(?=\D)/);
  assert.match(await (await fetch(url)).text(), /<title>Footlight/);
  const client = await connect(url);
  t.after(client.stop);
  await client.call('openTest', { path: 'tests/save.md' });
  assert.equal((await client.call<{ summary: string }>('runTest')).summary, 'Passed: 1 step.');
  assert.equal((await client.call<{ path: string }>('saveTest', { path: 'tests\\copy.md' })).path, 'tests/copy.md');
  assert.match(await readFile(join(cwd, 'tests/copy.md'), 'utf8'), /toHaveText/);
});

test('a command that is a .cmd script is started, as npx is', async () => {
  const debugged = await run('debug', '--port', '0', '--no-open', '--data-dir', 'data', '--', '.\\tool', 'test');
  assert.equal(debugged.status, 3, debugged.stdout + debugged.stderr);
  assert.match(await readFile(join(cwd, 'tool.txt'), 'utf8'), /started "?test/);
  await onBrowser(
    'goal',
    '--model',
    'ollama:none',
    '--model-url',
    site.origin,
    '--mcp-server',
    '.\\tool mcp',
    'click Save',
  );
  assert.match(await readFile(join(cwd, 'tool.txt'), 'utf8'), /started "?mcp/);
});

test('the wait for a port that never opens ends', async () => {
  const { status, stderr } = await run('eval', '--browser', '.\\silent.cmd', 'page.url()');
  assert.equal(status, 2);
  assert.match(stderr, /opened no debugging port/);
});

// Last, since a browser that Footlight has started is closed by it.
test('a browser is found by the port that it writes down', async () => {
  const { stdout, stderr } = await run('eval', '--browser', '.\\chrome.cmd', '--profile', 'profile', '1 + 1');
  assert.equal(stdout.trim(), '2', stderr);
});
