// Serves the Flutter app of `app.py`, installing Flet on first use, and reads what its handlers received.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import type { Owner } from '../server/harness';
import { eventually } from '../support/deadline';
import { supervise } from '../support/process';
import { pythonWith } from '../support/python';

const PACKAGES = ['flet==1.0.5', 'flet-web==1.0.5'];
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

export async function startApp(owner: Owner, renderer: keyof typeof RENDERERS): Promise<App> {
  const args = ['-B', '-m', 'uvicorn', '--app-dir', HERE, '--host', '127.0.0.1', '--port', '0', '--no-access-log'];
  const env = { ...process.env, RENDERER: RENDERERS[renderer] };
  const server = supervise(spawn(await pythonWith(PACKAGES), [...args, 'app:app'], { env, detached: true }));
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
