// Plays each script of `scripts.ts` through MCP, and scores it by the task's own reward.
import { parseArgs } from 'node:util';
import { Mcp } from '../../agents/mcp-client';
import { startServer } from '../../server/harness';
import { messageOf } from '../../support/engine';
import { runMain } from '../../support/main';
import { Agent } from './agent';
import { SCRIPTS } from './scripts';
import { serveTasks, startEpisode } from './tasks';

const OPTIONS = { only: { type: 'string', default: '' }, seeds: { type: 'string', default: '3' } } as const;
const EPISODE_SECONDS = 120;

async function main(): Promise<number> {
  const { values } = parseArgs({ options: OPTIONS });
  const endings: (() => unknown)[] = [];
  const owner = { after: (end: () => unknown) => void endings.unshift(end) };
  let [played, solved] = [0, 0];
  try {
    const site = await serveTasks();
    owner.after(site.close);
    // Nobody is there to confirm, and the tasks' Send and Delete buttons do nothing real.
    const { server, client } = await startServer(owner, ['about:blank', '--allow-destructive']);
    console.log('| Interaction | Task | Rewards |\n| --- | --- | --- |');
    for (const script of SCRIPTS.filter(({ task }) => new RegExp(values.only).test(task))) {
      const rewards: number[] = [];
      for (let seed = 1; seed <= Number(values.seeds); seed++) {
        const { sessionId, reward } = await startEpisode(client, site.urlOf(script.task), seed, EPISODE_SECONDS);
        const agent = new Agent(await Mcp.overHttp(owner, `${server.url}/mcp?session=${sessionId}`));
        await agent.begin();
        await script.play(agent).catch(error => console.error(`${script.task} ${seed}: ${messageOf(error)}`));
        rewards.push(await reward());
        await client.closeSession(sessionId);
      }
      played += rewards.length;
      solved += rewards.filter(reward => reward >= (script.leastReward ?? 1)).length;
      console.log(`| ${script.kind} | ${script.task} | ${rewards.map(it => Number(it.toFixed(2))).join(', ')} |`);
    }
  } finally {
    for (const end of endings) await end();
  }
  console.log(`${solved} of ${played} episodes reached the reward.`);
  return played && solved === played ? 0 : 1;
}

await runMain(main);
