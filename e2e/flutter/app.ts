// Serves the Flutter app of `app.py`, installing Flet on first use, and reads what its handlers received.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual, promisify } from 'node:util';
import type { Owner } from '../server/harness';
import { eventually } from '../support/deadline';
import { supervise } from '../support/process';

const run = promisify(execFile);

const PACKAGES = ['flet==1.0.5', 'flet-web==1.0.5'];
const TOOLS = process.env.FOOTLIGHT_TOOLS ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'footlight');
const HERE = fileURLToPath(new URL('.', import.meta.url));

/** By Flutter's name for each, Flet's. */
export const RENDERERS = { skwasm: 'auto', canvaskit: 'canvaskit' };

export type AppEvent = (string | number | boolean)[];

export interface App {
  url: string;
  /** Waits until the last of `events` has come, and checks that they are all that came since the last call. */
  received(...events: AppEvent[]): Promise<void>;
  /** Waits for an event, and gives it with all that came before it since the last call. */
  until(event: AppEvent): Promise<AppEvent[]>;
}

async function ensureFlet(): Promise<string> {
  const folder = join(TOOLS, PACKAGES.join('-').replaceAll('==', '-'));
  const python = join(folder, 'bin', 'python');
  if (existsSync(python)) return python;
  await mkdir(TOOLS, { recursive: true });
  // Made aside, so that an interrupted installation is never taken for a whole one.
  const draft = await mkdtemp(`${folder}-`);
  try {
    await run('python3', ['-m', 'venv', draft]);
    await run(join(draft, 'bin', 'python'), ['-m', 'pip', 'install', '--quiet', ...PACKAGES]);
    await rename(draft, folder);
  } catch (cause) {
    await rm(draft, { recursive: true, force: true });
    if (!existsSync(python)) throw new Error('Could not install Flet. It needs python3 with venv.', { cause });
  }
  return python;
}

export async function startApp(owner: Owner, renderer: keyof typeof RENDERERS): Promise<App> {
  const args = ['-B', '-m', 'uvicorn', '--app-dir', HERE, '--host', '127.0.0.1', '--port', '0', '--no-access-log'];
  const env = { ...process.env, RENDERER: RENDERERS[renderer] };
  const server = supervise(spawn(await ensureFlet(), [...args, 'app:app'], { env, detached: true }));
  owner.after(server.stop);
  const url = await server.waitForOutput('stderr', /http:\/\/127\.0\.0\.1:\d+(?=\D)/);

  let read = 0;
  const unread = () =>
    server.output.stdout
      .split('\n')
      .slice(read, -1)
      .map(line => JSON.parse(line) as AppEvent);

  async function take(count: () => number, wanted: unknown): Promise<AppEvent[]> {
    const length = await eventually('event', count).catch(() => {
      const others = unread();
      read += others.length;
      assert.fail(`the app did not get ${JSON.stringify(wanted)}, but ${JSON.stringify(others)}`);
    });
    const events = unread().slice(0, length);
    read += length;
    return events;
  }

  return {
    url,
    until: event => take(() => unread().findIndex(each => isDeepStrictEqual(each, event)) + 1, event),
    async received(...events) {
      assert.deepEqual(await take(() => (unread().length >= events.length ? unread().length : 0), events), events);
    },
  };
}
