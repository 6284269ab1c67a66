// A session as the Test tab sees it, and a server that can start again on the same data folder.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { Console, type Owner } from '../server/harness';
import { eventually } from '../support/deadline';
import type { WireError } from '../support/engine';
import { supervise } from '../support/process';
import { BINARY, connect, type ServerEvent } from '../support/product';

export interface Step {
  id: number;
  description: string;
  code: string;
  status: string;
  picture: number | null;
  verdict: { passed: number; reached: number } | null;
  otherEffect: string | null;
  error: { code: string; message: string; details: { explanation?: { suggestions: { entry: string }[] } } } | null;
}

export interface TestView {
  name: string;
  path: string | null;
  isSaved: boolean;
  steps: Step[];
  mode: string;
  next: number | null;
  summary: string | null;
  hasPassed: boolean;
  caveat: string | null;
  warning: string | null;
  secrets: { name: string; hasValue: boolean }[];
  checkpoints: string[];
}

export interface LogEntry {
  id: number;
  code: string;
  status: string;
  error: WireError | null;
}

interface Submitted {
  code: string;
  outcome: { value?: unknown } | null;
  error: WireError | null;
}

export class Bench extends Console {
  /** Every event, and every reply but those of `run` and `value`. */
  heard: unknown[] = [];
  events: ServerEvent[] = [];

  /** Watches the session with that id, or the default one. */
  static async watch(owner: Owner, url: string, sessionId?: string, pictures = false): Promise<Bench> {
    const events: ServerEvent[] = [];
    const client = await connect(url, { onEvent: event => events.push(event) });
    owner.after(client.stop);
    const bench = Object.assign(new Bench(client, sessionId), { events });
    await bench.call('watch', { pictures });
    return bench;
  }

  /** Watches a session of its own, which is closed when the owner ends. */
  static async create(owner: Owner, url: string, baseUrl: string): Promise<Bench> {
    const client = await connect(url);
    const { sessionId } = await client.call<{ sessionId: string }>('createSession', { baseUrl });
    owner.after(() => client.closeSession(sessionId).finally(client.stop));
    return Bench.watch(owner, url, sessionId);
  }

  async ask<Result = TestView>(method: string, params: object = {}): Promise<Result> {
    const result = await this.call(method, params);
    this.heard.push(result);
    return result as Result;
  }

  submit(code: string): Promise<Submitted> {
    return this.ask('submit', { code });
  }

  /** The text of a command that must succeed. */
  async command(line: string): Promise<string> {
    const { outcome, error } = await this.submit(line);
    assert.equal(error, null);
    return String(outcome?.value);
  }

  edit(action: string, params: object = {}): Promise<TestView> {
    return this.ask('editTest', { action, ...params });
  }

  /** Starts a test with a step for each piece of code, and gives their ids. */
  async write(...codes: string[]): Promise<number[]> {
    let view = await this.ask('newTest');
    for (const [index, code] of codes.entries()) view = await this.edit('add', { description: `Step ${index}`, code });
    return view.steps.map(step => step.id);
  }

  /** Clicks as a person does. */
  async click(selector: string): Promise<void> {
    const box = (await this.value(`locator('${selector}').boundingBox()`)) as { x: number; y: number };
    const point = { x: box.x + 5, y: box.y + 5 };
    for (const type of ['mouseMove', 'mouseDown', 'mouseUp']) await this.call('sendInput', { type, ...point });
  }

  async type(text: string): Promise<void> {
    for (const key of text) {
      if (key > '~') await this.call('sendInput', { type: 'text', text: key });
      else for (const type of ['keyDown', 'keyUp']) await this.call('sendInput', { type, key });
    }
  }

  /** The entries of the latest such event, once there has been one. */
  latest<Entry>(method: 'callLog' | 'history'): Promise<Entry[]> {
    return eventually(method, () => this.events.findLast(event => event.method === method)?.params.entries as Entry[]);
  }

  /** Waits until the events have that text. */
  hear(text: string): Promise<unknown> {
    return eventually(`event with ${text}`, () => JSON.stringify(this.events).includes(text));
  }
}

export const statuses = (view: TestView) => view.steps.map(step => step.status).join(' ');
export const codes = (view: TestView) => view.steps.map(step => step.code);

/** Serves `project` with its usual data folder, `.footlight`. */
export async function serveProject(owner: Owner, project: string, args: string[], env: Record<string, string> = {}) {
  const options = { cwd: project, env: { ...process.env, ...env }, detached: true };
  const child = spawn(BINARY, ['serve', '--port', '0', '--no-open', ...args], options);
  const server = supervise(child);
  owner.after(server.stop);
  const url = await server.waitForOutput('stdout', /http:\/\/127\.0\.0\.1:\d+(?=\D)/);
  const kill = () => {
    child.kill('SIGKILL');
    return server.exited;
  };
  return { ...server, url, kill };
}

/** The text of every file under a folder, by its path from there. */
export async function readTree(folder: string): Promise<Record<string, string>> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const paths = entries.filter(entry => entry.isFile()).map(entry => join(entry.parentPath, entry.name));
  // A file that is being written is renamed as we look.
  const read = async (path: string) => [relative(folder, path), await readFile(path, 'utf8').catch(() => '')];
  return Object.fromEntries(await Promise.all(paths.map(read)));
}

export async function filesWith(folder: string, text: string): Promise<string[]> {
  return Object.entries(await readTree(folder)).flatMap(([path, content]) => (content.includes(text) ? [path] : []));
}

/** Waits until a session's log and history both have that text, and not only the files that are to replace them. */
export function untilStored(folder: string, text: string): Promise<boolean> {
  return eventually('log and history on disk', async () => {
    const files = await filesWith(folder, text);
    return files.includes('log.jsonl') && files.includes('history.json');
  });
}
