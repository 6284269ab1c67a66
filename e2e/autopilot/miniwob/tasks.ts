// Installs and serves MiniWoB++, and starts and scores its episodes.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, rename, rm } from 'node:fs/promises';
import http from 'node:http';
import { homedir } from 'node:os';
import { extname, join } from 'node:path';
import { promisify } from 'node:util';
import { messageOf } from '../../support/engine';
import type { Client } from '../../support/product';
import { listen } from '../../support/site';

const VERSION = '1.1.0';
const TOOLS = process.env.FOOTLIGHT_TOOLS ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'footlight');
const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

/** The folder of the package's web pages. */
async function install(): Promise<string> {
  const folder = join(TOOLS, `miniwob-${VERSION}`);
  if (existsSync(folder)) return folder;
  await mkdir(TOOLS, { recursive: true });
  const draft = await mkdtemp(`${folder}-`);
  try {
    const pip = ['-m', 'pip', 'install', '--quiet', '--no-deps', '--target', draft, `miniwob==${VERSION}`];
    await promisify(execFile)('python3', pip);
    await rename(join(draft, 'miniwob', 'html'), folder);
  } catch (error) {
    throw new Error(`Could not install miniwob. It needs python3 with pip.\n${messageOf(error)}`);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  return folder;
}

function serveFolder(folder: string) {
  const server = http.createServer(({ url = '/' }, response) => {
    // Parsing removes any `..`.
    const { pathname } = new URL(url, 'http://localhost');
    const type = TYPES[extname(pathname)] ?? 'application/octet-stream';
    readFile(join(folder, pathname)).then(
      body => response.writeHead(200, { 'content-type': type }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  return listen(server);
}

export async function serveTasks() {
  const folder = await install();
  const files = await readdir(join(folder, 'miniwob'));
  const names = files.flatMap(file => (file.endsWith('.html') ? file.slice(0, -'.html'.length) : [])).sort();
  const { port, close } = await serveFolder(folder);
  return { names, close, urlOf: (task: string) => `http://127.0.0.1:${port}/miniwob/${task}.html` };
}

/** In a session of its own, which the caller must close. `seconds` replaces the task's own time limit. */
export async function startEpisode(client: Client, url: string, seed: number, seconds?: number) {
  const sessionId = await client.createSession();
  const run = async (code: string) => (await client.execute(sessionId, code, 30_000)).value;
  const inPage = (code: string) => run(`await page.evaluate(${JSON.stringify(code)})`);
  await run(`await page.goto('${url}'); await page.waitForFunction('core.cover_div !== null')`);
  if (seconds) await inPage(`core.EPISODE_MAX_TIME = ${seconds * 1000}`);
  // The START cover comes back when the episode ends, and a click on it must not wipe the reward.
  await inPage(`Math.seedrandom(${seed}); core.startEpisodeReal(); core.cover_div.onclick = null`);
  await run(`await page.waitForFunction('WOB_TASK_READY')`);
  const said = (await inPage('core.getUtterance()')) as string | { utterance: string };
  return {
    sessionId,
    goal: typeof said === 'string' ? said : said.utterance,
    limitMs: Number(await inPage('core.EPISODE_MAX_TIME')),
    /** From -1 to 1, with no discount for time. 0 if the task has not ended, or its page was left. */
    reward: async () => Number(await inPage('globalThis.WOB_DONE_GLOBAL ? WOB_RAW_REWARD_GLOBAL : 0')),
  };
}
