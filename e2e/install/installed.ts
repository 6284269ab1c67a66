// What any installed binary must do: far from the checkout, and with no Node to be found.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { readdir, symlink } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { chromium, expect } from '@playwright/test';
import { makeFolder, type Owner } from '../server/harness';
import { launchOptions } from '../support/playwright';
import { runToEnd } from '../support/process';
import { launch } from '../support/product';

const PATIENCE = { timeout: 30_000 };

/** `path` without these programs. A folder that has one is replaced by links to all else in it. */
export async function pathWithout(owner: Owner, programs: string[], path = process.env.PATH ?? ''): Promise<string> {
  const without = async (folder: string) => {
    if (!programs.some(program => existsSync(join(folder, program)))) return folder;
    const links = await makeFolder(owner);
    const others = (await readdir(folder)).filter(name => !programs.includes(name));
    await Promise.all(others.map(name => symlink(join(folder, name), join(links, name))));
    return links;
  };
  return (await Promise.all(path.split(delimiter).map(without))).join(delimiter);
}

async function checkConsole(url: string): Promise<void> {
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage();
    const missing: string[] = [];
    page.on('response', response => response.status() >= 400 && missing.push(response.url()));
    await page.goto(url);
    await expect(page.getByRole('img', { name: 'The live page' })).toBeVisible(PATIENCE);
    await page.getByRole('textbox', { name: 'Playwright code' }).fill('(await page.title()).toUpperCase()');
    await page.getByRole('button', { name: 'Run Code' }).click();
    await expect(page.getByRole('region', { name: 'Result' })).toContainText('PROP SHOP', PATIENCE);
    assert.deepEqual(missing, []);
  } finally {
    await browser.close();
  }
}

export async function checkInstalled(owner: Owner, binary: string): Promise<void> {
  const cwd = await makeFolder(owner);
  const env = { PATH: await pathWithout(owner, ['node', 'nodejs', 'npm', 'npx']) };
  assert.notEqual((await runToEnd('sh', ['-c', 'command -v node'], { env })).status, 0, 'Node is still on PATH');

  const snippet = `await page.setContent('<h1>Far</h1>'); const text: string = await getByRole('heading').innerText(); text`;
  const { status, stdout, stderr } = await runToEnd(binary, ['eval', snippet], { cwd, env });
  assert.deepEqual([status, stdout], [0, 'Far\n'], stderr);

  const server = await launch(binary, [], { cwd, env });
  await checkConsole(server.url).finally(server.stop);
}
