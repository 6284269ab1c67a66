// What the tests of traces share: `footlight trace`, `footlight explain`, and a console that walks a timeline.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import type { Browser, BrowserType } from '@playwright/test';
import type { Explanation, Timeline, TimelineAction } from '../../clients/typescript/src/generated';
import { BROWSER } from '../run/project';
import { Console, makeFolder, type Owner, runCommand } from '../server/harness';
import { launchOptions, NODE_MODULES } from '../support/playwright';
import { supervise } from '../support/process';
import { BINARY, type Client, connect, type ServerEvent } from '../support/product';

export interface ExplainedFailure {
  test: string;
  retry: number;
  place: string;
  message: string;
  explanation: Explanation;
  difference?: string;
}

export interface Report {
  failures: ExplainedFailure[];
  notices: string[];
}

export const WITH_BROWSER = { FOOTLIGHT_BROWSER: BROWSER };

export const explain = (args: string[], cwd?: string) => runCommand(['explain', ...args], { cwd });

export async function explainAsJson(path: string, cwd?: string): Promise<Report> {
  const { status, stdout, stderr } = await explain([path, '--json'], cwd);
  assert.equal(status, 0, stdout + stderr);
  return JSON.parse(stdout);
}

/** Our Playwright's browser, or that of the one in the `node_modules` that FOOTLIGHT_TEST_PLAYWRIGHT names. */
export async function launchPlaywright(owner: Owner): Promise<Browser> {
  const modules = process.env.FOOTLIGHT_TEST_PLAYWRIGHT ?? NODE_MODULES;
  const { chromium }: { chromium: BrowserType } = createRequire(import.meta.url)(join(modules, 'playwright-core'));
  const browser = await chromium.launch(launchOptions(BROWSER));
  owner.after(() => browser.close());
  return browser;
}

export class TimelineConsole extends Console {
  /** Those that it has had since `watch`. */
  readonly events: ServerEvent[] = [];

  /** On a socket of its own. */
  static async connect(owner: Owner, url: string, sessionId?: string): Promise<TimelineConsole> {
    const client: Client = await connect(url, { onEvent: event => session.events.push(event) });
    owner.after(client.stop);
    const session = new TimelineConsole(client, sessionId);
    return session;
  }

  /** Opens a zip as a drop on the console does. */
  static async upload(owner: Owner, url: string, zip: string): Promise<TimelineConsole> {
    const response = await postTrace(url, basename(zip), await readFile(zip));
    const text = await response.text();
    assert.equal(response.status, 200, text);
    return TimelineConsole.connect(owner, url, text);
  }

  ask<Result>(method: string, params?: object): Promise<Result> {
    return this.call(method, params) as Promise<Result>;
  }

  timeline(): Promise<Timeline> {
    return this.ask<Timeline>('getTimeline');
  }

  /** The last one with this in its title. */
  async action(text: string): Promise<TimelineAction> {
    const { actions } = await this.timeline();
    const found = actions.findLast(({ title }) => title.includes(text));
    assert.ok(found, `no ${text} among:\n${actions.map(({ title }) => title).join('\n')}`);
    return found;
  }

  async show(text: string, phase: 'before' | 'after' = 'after'): Promise<void> {
    await this.call('showSnapshot', { action: (await this.action(text)).id, phase });
  }

  /** Opens the first attempt at the test with this in its title. */
  async choose(text: string): Promise<void> {
    const tests = (await this.timeline()).trace?.tests ?? [];
    await this.call('chooseTrace', { index: tests.findIndex(({ title }) => title.includes(text)) });
  }
}

export function postTrace(url: string, name: string, body: Buffer): Promise<Response> {
  return fetch(`${url}/traces?name=${encodeURIComponent(name)}`, { method: 'POST', body: new Uint8Array(body) });
}

/** Runs `footlight trace PATH`, and connects to its session. */
export async function serveTrace(owner: Owner, path: string, cwd?: string) {
  let stop = async () => {};
  // Before the folder is made, so that it ends before that is removed.
  owner.after(() => stop());
  const flags = ['--port', '0', '--data-dir', await makeFolder(owner), '--headless', '--no-open', '--allow-evaluate'];
  const env = { ...process.env, ...WITH_BROWSER };
  const child = spawn(BINARY, ['trace', path, ...flags], { cwd, env, detached: true });
  const server = supervise(child);
  stop = server.stop;
  const url = await server.waitForOutput('stdout', /http:\/\/127\.0\.0\.1:\d+(?=\D)/);
  return { url, stop, pid: Number(child.pid), session: await TimelineConsole.connect(owner, url) };
}
