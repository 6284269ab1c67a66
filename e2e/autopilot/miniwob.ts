// The MiniWoB++ benchmark: gives each task's own instruction to `runGoal`, and scores by the task's own reward.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, rename, rm } from 'node:fs/promises';
import http from 'node:http';
import { homedir } from 'node:os';
import { extname, join } from 'node:path';
import { parseArgs, promisify } from 'node:util';
import { messageOf, ReplyError } from '../support/engine';
import { runMain } from '../support/main';
import { type Client, startProduct } from '../support/product';
import { listen } from '../support/site';

const VERSION = '1.1.0';
const TOOLS = process.env.FOOTLIGHT_TOOLS ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'footlight');
const USAGE = `usage: miniwob.ts [--only PATTERN] [--seeds N] [--seconds N] [--verbose] [-- FOOTLIGHT FLAGS]
  --seconds  replaces each task's own time limit (10 s for most), which is too short for a model`;
const OPTIONS = {
  only: { type: 'string', default: '' },
  seeds: { type: 'string', default: '5' },
  seconds: { type: 'string' },
  verbose: { type: 'boolean' },
  help: { type: 'boolean' },
} as const;
const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

interface Episode {
  /** From -1 to 1, with no discount for time. 0 if the planner stopped before the task ended. */
  reward: number;
  note: string;
}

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

async function play(client: Client, url: string, seed: number, seconds?: number): Promise<Episode> {
  const sessionId = await client.createSession();
  const run = async (code: string) => (await client.execute(sessionId, code, 30_000)).value;
  const inPage = (code: string) => run(`await page.evaluate(${JSON.stringify(code)})`);
  let deadline: NodeJS.Timeout | undefined;
  try {
    await run(`await page.goto('${url}'); await page.waitForFunction('core.cover_div !== null')`);
    if (seconds) await inPage(`core.EPISODE_MAX_TIME = ${seconds * 1000}`);
    // The START cover comes back when the episode ends, and a click on it must not wipe the reward.
    await inPage(`Math.seedrandom(${seed}); core.startEpisodeReal(); core.cover_div.onclick = null`);
    await run(`await page.waitForFunction('WOB_TASK_READY')`);
    const said = (await inPage('core.getUtterance()')) as string | { utterance: string };
    const goal = typeof said === 'string' ? said : said.utterance;

    const limitMs = Number(await inPage('core.EPISODE_MAX_TIME'));
    deadline = setTimeout(() => client.call('cancel', { sessionId }).catch(() => undefined), limitMs);
    const { summary } = await client
      .call<{ summary: string }>('runGoal', { sessionId, goal })
      .catch((error: unknown) => {
        if (error instanceof ReplyError && error.code === 'CANCELLED') return { summary: 'out of time' };
        throw error;
      });
    clearTimeout(deadline);
    // A planner that has left the page has no reward.
    const reward = Number(await inPage('globalThis.WOB_DONE_GLOBAL ? WOB_RAW_REWARD_GLOBAL : 0'));
    return { reward, note: `${goal} → ${summary}` };
  } finally {
    clearTimeout(deadline);
    await client.closeSession(sessionId);
  }
}

function positive(flag: string, text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`--${flag} takes a whole number above 0, not "${text}".\n${USAGE}`);
  return Number(text);
}

async function main(): Promise<number> {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  if (values.help) {
    console.log(USAGE);
    return 0;
  }
  const seeds = positive('seeds', values.seeds);
  const seconds = values.seconds === undefined ? undefined : positive('seconds', values.seconds);
  const folder = await install();
  const tasks = (await readdir(join(folder, 'miniwob')))
    .flatMap(file => (file.endsWith('.html') ? file.slice(0, -'.html'.length) : []))
    .filter(task => new RegExp(values.only).test(task))
    .sort();
  if (!tasks.length) throw new Error(`No task matches "${values.only}".`);

  const site = await serveFolder(folder);
  // Nobody is there to confirm, and the tasks' Send and Delete buttons do nothing real.
  const product = await startProduct({ args: ['--allow-destructive', ...positionals] });
  const solved = (episodes: Episode[]) => episodes.filter(({ reward }) => reward === 1).length;
  const penalised = (episodes: Episode[]) => episodes.filter(({ reward }) => reward < 0).length;
  const all: Episode[] = [];
  try {
    console.log('| Task | Full reward | Negative reward |\n| --- | --- | --- |');
    for (const task of tasks) {
      for (let seed = 1; seed <= seeds; seed++) {
        const episode = await play(product, `http://127.0.0.1:${site.port}/miniwob/${task}.html`, seed, seconds);
        if (values.verbose) console.error(`${task} ${seed}: ${episode.reward}: ${episode.note}`);
        all.push(episode);
      }
      console.log(`| ${task} | ${solved(all.slice(-seeds))} of ${seeds} | ${penalised(all.slice(-seeds))} |`);
    }
  } finally {
    await product.stop();
    await site.close();
  }
  const share = ((100 * solved(all)) / all.length).toFixed(1);
  console.log(`| All ${tasks.length} tasks | ${solved(all)} of ${all.length} (${share}%) | ${penalised(all)} |`);
  return 0;
}

await runMain(main);
