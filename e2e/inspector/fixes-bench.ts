// Breaks working locators at random, and counts how often Footlight's first suggestion is the original element.
// Real Playwright judges what works, what is broken, and what a suggestion matches.
// Usage: node --import tsx e2e/inspector/fixes-bench.ts [--seed N] [--pages N] [--misses]
import { parseArgs } from 'node:util';
import { Random } from '../differential/random';
import { runMain } from '../support/main';
import { MUTATIONS } from './mutations';
import { scenesFor, seedsFrom, Stage } from './stage';
import { targetsIn } from './targets';
import { print, workingLocators, type Chain } from './working-locators';

const BAR = 0.9;
const ELEMENTS_PER_SCENE = 25;
/** How many locators a mutation is tried on before the scene is taken to have none that it breaks. */
const ATTEMPTS = 40;

interface Working {
  key: string;
  chain: Chain;
}

interface Tally {
  broken: number;
  first: number;
  anywhere: number;
}

function shuffled<T>(items: T[], random: Random): T[] {
  const rest = [...items];
  return items.flatMap(() => rest.splice(random.below(rest.length), 1));
}

async function workingIn(stage: Stage, random: Random): Promise<Working[]> {
  const working: Working[] = [];
  for (const { key } of shuffled(await targetsIn(stage.playwright), random).slice(0, ELEMENTS_PER_SCENE)) {
    for (const chain of await workingLocators(stage.playwright, key)) working.push({ key, chain });
  }
  return working;
}

/** A mutation that leaves exactly one match, whichever, is no failure that anyone would ask about. */
async function breakOne(stage: Stage, kind: string, working: Working[], random: Random) {
  for (const { key, chain } of shuffled(working, random).slice(0, ATTEMPTS)) {
    const mutant = MUTATIONS[kind]?.(chain, random);
    if (!mutant) continue;
    const code = print(mutant);
    const keys = await stage.playwright.keysOf(code);
    if (!keys.length || (keys.length > 1 && keys.includes(key))) return { key, original: print(chain), code };
  }
  return undefined;
}

function printTable(tallies: Map<string, Tally>): Tally {
  const all = { broken: 0, first: 0, anywhere: 0 };
  const row = (kind: string, { broken, first, anywhere }: Tally) =>
    console.log(
      `| ${kind} | ${broken} | ${first} (${broken ? Math.round((100 * first) / broken) : 0}%) | ${anywhere} |`,
    );
  console.log('| Mutation | Broken | Right fix first | Right fix offered |\n|---|---|---|---|');
  for (const [kind, tally] of tallies) {
    row(kind, tally);
    for (const column of ['broken', 'first', 'anywhere'] as const) all[column] += tally[column];
  }
  row('**all**', all);
  return all;
}

await runMain(async () => {
  const { values } = parseArgs({
    options: {
      seed: { type: 'string', default: '1' },
      pages: { type: 'string', default: '6' },
      misses: { type: 'boolean' },
    },
  });
  const seed = Number(values.seed);
  const random = new Random(seed);
  const seeds = seedsFrom(seed * 100, Number(values.pages));
  const tallies = new Map(Object.keys(MUTATIONS).map(kind => [kind, { broken: 0, first: 0, anywhere: 0 }]));

  const stage = await Stage.open(seeds);
  try {
    for (const scene of scenesFor(seeds)) {
      await stage.show(scene);
      const working = await workingIn(stage, random);
      for (const [kind, tally] of tallies) {
        const broken = await breakOne(stage, kind, working, random);
        if (!broken) continue;
        // A fix is offered only if the call would go through on it, and a disabled element takes no click.
        const isEnabled = await stage.playwright.run<boolean>(`${broken.original}.isEnabled()`);
        const { suggestions, reasons } = await stage.explain(isEnabled ? broken.code : `${broken.code}.hover()`);
        const matches = await Promise.all(
          suggestions.map(({ code, opens }) => (opens ? [] : stage.playwright.keysOf(code))),
        );
        const rank = matches.findIndex(keys => keys.length === 1 && keys[0] === broken.key);
        tally.broken++;
        if (rank === 0) tally.first++;
        if (rank >= 0) tally.anywhere++;
        if (rank === 0 || !values.misses) continue;
        const lines = [broken.original, broken.code, ...reasons, ...suggestions.map(({ code }) => `→ ${code}`)];
        console.log(`${kind}, on ${scene.name}\n  ${lines.join('\n  ')}`);
      }
    }
  } finally {
    await stage.close();
  }
  const { first, broken } = printTable(tallies);
  return first >= BAR * broken ? 0 : 1;
});
