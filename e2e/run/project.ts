// The parts of a throw-away Playwright project, for the tests of `footlight run` and `footlight debug`.
import assert from 'node:assert/strict';
import { mkdir, readdir, readFile, rm, symlink } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { makeFolder, type Owner } from '../server/harness';
import { findChromium, findShell } from '../support/chromium';
import { launchOptions, linkPlaywright as linkOurs, NODE_MODULES } from '../support/playwright';
import { listen } from '../support/site';

const NOTES = 'notes.jsonl';

export type Files = Record<string, string>;

export const BROWSER = findShell() ?? findChromium();

/** The command that runs a project's own Playwright Test, from its folder. */
export const PLAYWRIGHT_TEST = [process.execPath, 'node_modules/@playwright/test/cli.js', 'test'];

/** Defines `note(name, value)`, by which a project's code tells `takeNotes` what it saw. It needs `fs`. */
export const NOTE = `const note = (name, value) => fs.appendFileSync('${NOTES}', JSON.stringify([name, value]) + '\\n');`;

/** The first line of a spec. */
export const IMPORTS = `import { test, expect } from '@playwright/test'; import fs from 'node:fs'; ${NOTE}`;

/** Gives a folder our Playwright, or the one in the `node_modules` that FOOTLIGHT_TEST_PLAYWRIGHT names. */
export async function linkPlaywright(folder: string): Promise<void> {
  const other = process.env.FOOTLIGHT_TEST_PLAYWRIGHT;
  if (!other) return linkOurs(folder);
  const modules = join(folder, 'node_modules');
  await mkdir(modules);
  for (const name of await readdir(other)) await symlink(resolve(other, name), join(modules, name));
  await symlink(join(NODE_MODULES, 'yaml'), join(modules, 'yaml'));
}

export async function makeProject(owner: Owner, files: Files = {}): Promise<string> {
  const folder = await makeFolder(owner, files);
  await linkPlaywright(folder);
  return folder;
}

export interface Config {
  use?: object;
  [setting: string]: unknown;
}

/** The text of a config that names the browser, and has one worker unless it says otherwise. */
export function configOf({ use, ...settings }: Config = {}): string {
  const config = { workers: 1, reporter: 'list', ...settings, use: { launchOptions: launchOptions(BROWSER), ...use } };
  return `export default ${JSON.stringify(config)};`;
}

/** A Markdown test with a step for each piece of code. */
export function markdownOf(frontMatter: Record<string, string>, ...steps: string[]): string {
  const keys = Object.entries({ format: '1', ...frontMatter }).map(([key, value]) => `${key}: ${value}\n`);
  const items = steps.map((code, index) => `${index + 1}. Step ${index + 1}\n   \`\`\`js\n   ${code}\n   \`\`\`\n`);
  return `---\n${keys.join('')}---\n${items.join('')}`;
}

/** What has been noted since it was last asked, by name. */
export async function takeNotes(folder: string): Promise<Record<string, unknown>> {
  const text = await readFile(join(folder, NOTES), 'utf8').catch(() => '');
  await rm(join(folder, NOTES), { force: true });
  const lines = text.split('\n').filter(Boolean);
  return Object.fromEntries(lines.map(line => JSON.parse(line)));
}

/** The number of the one line of `source` that has `text`. */
export function lineOf(source: string, text: string): number {
  const numbers = source.split('\n').flatMap((line, index) => (line.includes(text) ? [index + 1] : []));
  assert.equal(numbers.length, 1, `lines with ${text}`);
  return Number(numbers[0]);
}

export async function freePort(): Promise<number> {
  const { port, close } = await listen(createServer());
  await close();
  return port;
}

/** A server for the config to start. At `/NAME` it answers with that variable of its environment, or `unset`. */
export async function makeWebServer() {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const source = `require('node:http')
    .createServer((request, response) => response.end(process.env[request.url.slice(1)] ?? 'unset'))
    .listen(${port}, '127.0.0.1');`;
  return { url, webServer: { command: 'node web-server.cjs', url }, files: { 'web-server.cjs': source } };
}
