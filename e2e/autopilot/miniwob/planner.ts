// The MiniWoB++ benchmark: gives each task's own instruction to `runGoal`, and scores by the task's own reward.
import { parseArgs } from 'node:util';
import { ReplyError } from '../../support/engine';
import { runMain } from '../../support/main';
import { type Client, startProduct } from '../../support/product';
import { serveTasks, startEpisode } from './tasks';

const USAGE = `usage: planner.ts [--only PATTERN] [--seeds N] [--seconds N] [--verbose] [-- FOOTLIGHT FLAGS]
  --seconds  replaces each task's own time limit (10 s for most), which is too short for a model`;
const OPTIONS = {
  only: { type: 'string', default: '' },
  seeds: { type: 'string', default: '5' },
  seconds: { type: 'string' },
  verbose: { type: 'boolean' },
  help: { type: 'boolean' },
} as const;
interface Episode {
  reward: number;
  note: string;
}

async function play(client: Client, url: string, seed: number, seconds?: number): Promise<Episode> {
  const { sessionId, goal, limitMs, reward } = await startEpisode(client, url, seed, seconds);
  let deadline: NodeJS.Timeout | undefined;
  try {
    deadline = setTimeout(() => client.call('cancel', { sessionId }).catch(() => undefined), limitMs);
    const { summary } = await client
      .call<{ summary: string }>('runGoal', { sessionId, goal })
      .catch((error: unknown) => {
        if (error instanceof ReplyError && error.code === 'CANCELLED') return { summary: 'out of time' };
        throw error;
      });
    clearTimeout(deadline);
    return { reward: await reward(), note: `${goal} → ${summary}` };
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
  const site = await serveTasks();
  const tasks = site.names.filter(task => new RegExp(values.only).test(task));
  if (!tasks.length) {
    await site.close();
    throw new Error(`No task matches "${values.only}".`);
  }

  // Nobody is there to confirm, and the tasks' Send and Delete buttons do nothing real.
  const product = await startProduct({ args: ['--allow-destructive', ...positionals] });
  const solved = (episodes: Episode[]) => episodes.filter(({ reward }) => reward === 1).length;
  const penalised = (episodes: Episode[]) => episodes.filter(({ reward }) => reward < 0).length;
  const all: Episode[] = [];
  try {
    console.log('| Task | Full reward | Negative reward |\n| --- | --- | --- |');
    for (const task of tasks) {
      for (let seed = 1; seed <= seeds; seed++) {
        const episode = await play(product, site.urlOf(task), seed, seconds);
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
