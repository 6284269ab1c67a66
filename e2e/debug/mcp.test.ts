// An agent reads a hold and resumes it over MCP.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { Mcp } from '../agents/mcp-client';
import { startApp } from '../run/app';
import { withBrowser } from '../run/harness';
import { IMPORTS, makeProject, PLAYWRIGHT_TEST } from '../run/project';
import { makeFolder, startServer } from '../server/harness';
import { debugConfigOf, placeOf, startDebug } from './harness';

async function holdTools({ client }: Mcp): Promise<string[]> {
  const names = (await client.listTools()).tools.map(({ name }) => name);
  assert.ok(names.includes('browser_click'), names.join());
  return names.filter(name => ['get_hold', 'resume_run'].includes(name)).sort();
}

test('get_hold waits for a hold, and resume_run answers with the next one or the end', async t => {
  const app = await startApp(t);
  const files = {
    'playwright.config.ts': debugConfigOf(app.origin),
    'a.spec.ts': `${IMPORTS}
      test('saves', async ({ page }) => {
        await page.goto('/');
        await page.getByRole('button', { name: 'Sav e' }).click();
        await page.pause();
        await page.getByText('Archive').click();
      });`,
  };
  const cwd = await makeProject(t, files);
  const debug = await startDebug(t, cwd, PLAYWRIGHT_TEST);
  const mcp = await Mcp.overHttp(t, `${debug.url}/mcp`);
  assert.deepEqual(await holdTools(mcp), ['get_hold', 'resume_run']);

  const locator = "getByRole('button', { name: 'Save' })";
  const hold = await mcp.use('get_hold');
  for (const part of [placeOf(files, 'a.spec.ts', 'Sav e'), "name: 'Sav e'", locator])
    assert.ok(hold.text.includes(part), `${part} in ${hold.text}`);

  const next = await mcp.use('resume_run', { action: 'retry', locator, save: true });
  assert.ok(next.text.includes(placeOf(files, 'a.spec.ts', 'page.pause')), next.text);
  await debug.nextHalt({ reason: 'pause' });
  assert.deepEqual(app.deeds(), ['save']);

  await mcp.use('resume_run', { action: 'continue' });
  assert.deepEqual(app.deeds(), ['archive']);
  const { status, output } = await debug.end();
  assert.equal(status, 0, output);
  assert.equal(await readFile(join(cwd, 'a.spec.ts'), 'utf8'), files['a.spec.ts'].replace('Sav e', 'Save'));
});

test('serve has neither tool', async t => {
  const { server } = await startServer(t, ['about:blank'], { cwd: await makeFolder(t), env: withBrowser() });
  assert.deepEqual(await holdTools(await Mcp.overHttp(t, `${server.url}/mcp`)), []);
});
