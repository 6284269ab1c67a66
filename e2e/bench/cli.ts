// The benchmark command: measures the chosen rows and prints them as Markdown.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { runMain } from '../support/main';
import { PLAYWRIGHT_VERSION, startOracle } from '../support/oracle';
import { startProduct } from '../support/product';
import { serveSite } from '../support/site';
import { compare, type Pair } from './compare';
import { DATA_PAGES, DATA_WORKLOADS } from './data-workloads';
import { ENGINE_PAGES, ENGINE_WORKLOADS } from './engine-workloads';
import { idleMemory, timeLaunch } from './footprint';
import { PAGES } from './pages';
import { timeTyping } from './typing';
import { type Workload, WORKLOADS } from './workloads';

const ALL_WORKLOADS = [...WORKLOADS, ...ENGINE_WORKLOADS, ...DATA_WORKLOADS];
const IDS = [...ALL_WORKLOADS.map(each => each.id), 'typing', 'launch', 'memory'];
const USAGE = `usage: cli.ts [--only PATTERN] [--rounds N]\nrows: ${IDS.join(' ')}`;
const OPTIONS = {
  only: { type: 'string', default: '' },
  rounds: { type: 'string' },
  help: { type: 'boolean' },
} as const;
const LAUNCH_ROUNDS = 7;

type Measured = Workload & Pair<number>;

const figure = (value: number) => value.toLocaleString('en', { maximumSignificantDigits: 3 });
const ms = (value: number) => `${figure(value)} ms`;
const times = (value: number | undefined) => (value ? `${figure(value)}×` : '');
const printRow = (...cells: string[]) => console.log(`| ${cells.join(' | ')} |`);

function printHeader(...cells: string[]) {
  console.log();
  printRow(...cells);
  printRow(...cells.map(() => '---'));
}

function verdict(ratio: number, target: Workload['target']): string {
  if (!target) return '';
  return ratio >= target.goal ? 'goal' : ratio >= target.bar ? 'bar' : '**neither**';
}

async function printSpeeds(workloads: Workload[], origin: string, rounds?: number): Promise<Measured[]> {
  const engines = { footlight: await startProduct({ args: ['about:blank'] }), playwright: await startOracle() };
  const measured: Measured[] = [];
  try {
    printHeader('Work', 'Playwright', 'Footlight', 'Ratio', 'Bar', 'Goal', 'Reaches');
    for (const workload of workloads) {
      const { title, target } = workload;
      const { footlight, playwright } = await compare(engines, workload, origin, rounds ?? workload.rounds);
      const ratio = playwright / footlight;
      printRow(
        title,
        ms(playwright),
        ms(footlight),
        ...[ratio, target?.bar, target?.goal].map(times),
        verdict(ratio, target),
      );
      measured.push({ ...workload, footlight, playwright });
    }
  } finally {
    await Promise.all([engines.footlight.stop(), engines.playwright.stop()]);
  }
  return measured;
}

function printGrowth(measured: Measured[]) {
  const rows = [...new Set(measured.map(each => each.series?.name))].flatMap(name => {
    const sizes = measured.filter(each => each.series?.name === name);
    const [small, large] = [sizes.at(0), sizes.at(-1)];
    if (!small?.series || !large?.series || small === large) return [];
    const growth = [
      large.series.rows / small.series.rows,
      large.playwright / small.playwright,
      large.footlight / small.footlight,
    ];
    return [[small.series.name, ...growth.map(times)]];
  });
  if (rows.length) printHeader('Growth', 'Page size', "Playwright's time", "Footlight's time");
  for (const row of rows) printRow(...row);
}

await runMain(async () => {
  const { values: options } = parseArgs({ options: OPTIONS });
  if (options.help) {
    console.log(USAGE);
    return 0;
  }
  const chosen = IDS.filter(id => new RegExp(options.only).test(id));
  const rounds = options.rounds === undefined ? undefined : Number(options.rounds);
  if (!chosen.length || (rounds !== undefined && !(rounds >= 1))) throw new Error(USAGE);

  const site = await serveSite({ ...PAGES, ...ENGINE_PAGES, ...DATA_PAGES });
  console.log(`Medians on ${cpus().length} × ${cpus()[0]?.model}, against Playwright ${PLAYWRIGHT_VERSION}.`);
  const workloads = ALL_WORKLOADS.filter(each => chosen.includes(each.id));
  if (workloads.length) printGrowth(await printSpeeds(workloads, site.origin, rounds));
  if (chosen.includes('typing')) {
    const { median, slowest } = await timeTyping(`${site.origin}/table?500`);
    printHeader('Typing', 'Median', 'Slowest', 'Aim');
    printRow('From a keystroke to its matches, 500 rows', ms(median), ms(slowest), 'under 50 ms');
  }
  if (chosen.includes('launch')) {
    const { footlight, chromium } = await timeLaunch(`${site.origin}/small`, rounds ?? LAUNCH_ROUNDS);
    printHeader('Start', 'Bare Chromium', 'Footlight', 'Ratio', 'Aim');
    printRow('From launch to a first result', ms(chromium), ms(footlight), times(footlight / chromium), 'within 1.3×');
  }
  if (chosen.includes('memory')) {
    const { processes, resident, proportional } = await idleMemory(`${site.origin}/small`);
    printHeader('Memory', 'Processes', 'Resident', 'Proportional', 'Aim');
    printRow(
      'Idle, without Chromium',
      `${processes}`,
      `${figure(resident)} MB`,
      `${figure(proportional)} MB`,
      'under 40 MB',
    );
  }
  await site.close();
  return 0;
});
