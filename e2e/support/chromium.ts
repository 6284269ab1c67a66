// Finds the system's Chromium, and starts one with no driver attached.
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { supervise } from './process';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const SHELL_NAMES = ['chromium-headless-shell', 'chrome-headless-shell'];

/** Keeps a test's browser from calling home. */
export const QUIET_ARGS = ['--disable-background-networking', '--disable-component-update', '--disable-quic'];

function onPath(names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap(name => folders.map(folder => join(folder, name))).find(existsSync);
}

/** The browser in FOOTLIGHT_BROWSER, or else the first one on PATH. */
export function findChromium(): string {
  const found = process.env.FOOTLIGHT_BROWSER || onPath(NAMES);
  if (!found) throw new Error('Put chromium on PATH, or set FOOTLIGHT_BROWSER.');
  return found;
}

/** Chromium's headless shell, which not every system has a package for. */
export const findShell = () => onPath(SHELL_NAMES);

export interface BareChromium {
  /** The browser's own DevTools socket, `ws://…`. */
  socketUrl: string;
  /** The same endpoint as `http://127.0.0.1:PORT`. */
  httpUrl: string;
  stop(): Promise<void>;
}

/** Starts a headless Chromium with one blank tab and a debugging port. */
export async function startChromium(): Promise<BareChromium> {
  const profile = await mkdtemp(join(tmpdir(), 'footlight-chromium-'));
  const args = ['--headless', '--no-first-run', '--remote-debugging-port=0', `--user-data-dir=${profile}`];
  if (process.getuid?.() === 0) args.push('--no-sandbox');
  const browser = supervise(spawn(findChromium(), [...args, ...QUIET_ARGS, 'about:blank'], { detached: true }));
  const stop = () => browser.stop().then(() => rm(profile, { recursive: true, force: true, maxRetries: 5 }));
  try {
    const socketUrl = await browser.waitForOutput('stderr', /ws:\/\/\S+(?=\s)/);
    return { socketUrl, httpUrl: `http://${new URL(socketUrl).host}`, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
