// Measures traces beside Playwright: explaining one, a click that keeps snapshots, and opening a large one.
import { randomBytes } from 'node:crypto';
import { readFile, stat, writeFile } from 'node:fs/promises';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Browser } from '@playwright/test';
import { makeFolder, type Owner, startServer, startSite } from '../server/harness';
import { runMain } from '../support/main';
import { PLAYWRIGHT_VERSION } from '../support/oracle';
import { PLAYWRIGHT_CLI } from '../support/playwright';
import { runToEnd } from '../support/process';
import { BINARY } from '../support/product';
import type { Site } from '../support/site';
import { launchPlaywright, serveTrace, TimelineConsole, WITH_BROWSER } from '../trace/harness';
import { readZip, zipOf } from '../trace/zip';
import { median, type Pair } from './compare';
import { PAGES } from './pages';
import { quietMachine } from './quiet';

const USAGE = 'usage: trace.ts [--rounds N] [--megabytes N]';
const OPTIONS = { rounds: { type: 'string', default: '7' }, megabytes: { type: 'string', default: '200' } } as const;
const CLICKS_IN_A_ROUND = 10;
const ROWS = 5000;
const FRAME_BYTES = 100_000;
/** Of the large trace. The rest is its film. */
const SHARE_OF_SNAPSHOTS = 0.25;

/** Gives the milliseconds that it has taken. */
type Timed = () => Promise<number>;

async function timeOf(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** They take turns to go first, and the first round is dropped. */
async function medians(contenders: Pair<Timed>, rounds: number): Promise<Pair<number>> {
  const times: Pair<number[]> = { footlight: [], playwright: [] };
  const order = ['footlight', 'playwright'] satisfies (keyof Pair<Timed>)[];
  for (let round = 0; round <= rounds; round++) {
    for (const name of order.reverse()) {
      await quietMachine();
      times[name].push(await contenders[name]());
    }
  }
  return { footlight: median(times.footlight.slice(1)), playwright: median(times.playwright.slice(1)) };
}

function printRow(title: string, { footlight, playwright }: Pair<number>, unit = 'ms'): void {
  const ratio = (playwright / footlight).toFixed(1);
  console.log(`| ${title} | ${footlight.toFixed(1)} ${unit} | ${playwright.toFixed(1)} ${unit} | ${ratio}× |`);
}

async function run(program: string, args: string[], cwd: string, expected = /^/): Promise<string> {
  const { status, stdout, stderr } = await runToEnd(program, args, { cwd });
  if (status !== 0 || !expected.test(stdout)) throw new Error(`${args.join(' ')} gave:\n${stdout}${stderr}`);
  return stderr;
}

async function recordFailure(browser: Browser, url: string, path: string): Promise<void> {
  const context = await browser.newContext();
  await context.tracing.start({ snapshots: true, screenshots: true });
  const page = await context.newPage();
  await page.goto(url);
  await page.getByLabel('Name').fill('Ada');
  await page.getByRole('button', { name: 'Add' }).click();
  await page
    .getByRole('link', { name: 'Crat' })
    .click({ timeout: 500 })
    .catch(() => undefined);
  await context.tracing.stop({ path });
  await context.close();
}

async function compareExplaining(folder: string, zip: string, rounds: number): Promise<Pair<number>> {
  const playwright = async () => {
    await run(process.execPath, [PLAYWRIGHT_CLI, 'trace', 'open', zip], folder);
    await run(process.execPath, [PLAYWRIGHT_CLI, 'trace', 'errors'], folder, /Timeout/);
  };
  const footlight = () => run(BINARY, ['explain', zip], folder, /Try: .*'Cart'/);
  return medians({ footlight: () => timeOf(footlight), playwright: () => timeOf(playwright) }, rounds);
}

async function compareClicks(owner: Owner, browser: Browser, url: string, rounds: number): Promise<Pair<number>> {
  const { server } = await startServer(owner, [], { env: WITH_BROWSER });
  const session = await TimelineConsole.connect(owner, server.url);
  await session.call('watch');
  await session.run(`await page.goto('${url}')`, 60_000);
  const context = await browser.newContext();
  // As `trace: 'on'` has it. The film stands for the live view that Footlight sends meanwhile.
  await context.tracing.start({ snapshots: true, screenshots: true });
  const page = await context.newPage();
  await page.goto(url);

  const clicks = (click: () => Promise<unknown>) => async () => {
    const times = [];
    for (let count = 0; count < CLICKS_IN_A_ROUND; count++) times.push(await timeOf(click));
    return median(times);
  };
  const footlight = clicks(() => session.run(`await page.locator('button').first().click()`));
  const times = await medians({ footlight, playwright: clicks(() => page.locator('button').first().click()) }, rounds);
  await session.show('click', 'before');
  const count = await session.value(`page.locator('#clicks').textContent()`);
  if (count !== `${(rounds + 1) * CLICKS_IN_A_ROUND - 1}`)
    throw new Error(`The last snapshot has ${String(count)} clicks.`);
  await context.close();
  await server.stop();
  return times;
}

/** Adds a second tab to a real trace, with a long film and many whole snapshots. */
async function enlarge(zip: string, path: string, megabytes: number): Promise<void> {
  const entries = await readZip(zip);
  const lines = String(entries['trace.trace']).trim().split('\n');
  const [frame, { snapshot }] = ['screencast-frame', 'frame-snapshot'].map(type =>
    JSON.parse(lines.find(line => line.includes(`"type":"${type}"`)) ?? '{}'),
  );
  const other = { pageId: 'page@other', frameId: 'frame@other' };
  const rows = Array.from({ length: ROWS }, (_, row) => ['TR', {}, ['TD', {}, `Customer ${row}`], ['TD', {}, 'Edit']]);
  const html = ['HTML', {}, ['BODY', {}, ['TABLE', {}, ...rows]]];
  const line = JSON.stringify({ type: 'frame-snapshot', snapshot: { ...snapshot, ...other, callId: 'other', html } });
  const bytes = megabytes * 2 ** 20;
  for (let size = 0; size < bytes * SHARE_OF_SNAPSHOTS; size += line.length) lines.push(line);
  for (let size = 0; size < bytes * (1 - SHARE_OF_SNAPSHOTS); size += FRAME_BYTES) {
    const file = `screencast/other-${size}.jpeg`;
    entries[file] = randomBytes(FRAME_BYTES);
    lines.push(JSON.stringify({ ...frame, ...other, file }));
  }
  await writeFile(path, zipOf({ ...entries, 'trace.trace': lines.join('\n') }));
}

/** Footlight's time ends with the failure explained and its page shown, and its memory leaves out Chromium's. */
async function compareOpening(owner: Owner, folder: string, zip: string, rounds: number) {
  const peaks: Pair<number[]> = { footlight: [], playwright: [] };
  const footlight = async () => {
    const started = performance.now();
    const { session, pid, stop } = await serveTrace(owner, zip);
    if (!(await session.timeline()).trace?.failure) throw new Error('The large trace has no failure.');
    const time = performance.now() - started;
    peaks.footlight.push(Number(/VmHWM:\s*(\d+)/.exec(await readFile(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024);
    await stop();
    return time;
  };
  const report = `data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))`;
  const playwright = async () => {
    const stderr = await run(process.execPath, ['--import', report, PLAYWRIGHT_CLI, 'trace', 'open', zip], folder);
    peaks.playwright.push(Number(/\d+\s*$/.exec(stderr)?.[0]) / 1024);
  };
  const times = await medians({ footlight, playwright: () => timeOf(playwright) }, rounds);
  return { times, peaks: { footlight: median(peaks.footlight), playwright: median(peaks.playwright) } };
}

function startPages(owner: Owner): Promise<Site> {
  const counter = `<button onclick="clicks.textContent++">Add</button> <span id="clicks">0</span>`;
  return startSite(owner, { ...PAGES, '/large': `${counter}${PAGES['/table']?.body}` });
}

async function measure(owner: Owner, rounds: number, megabytes: number): Promise<void> {
  const { origin } = await startPages(owner);
  const browser = await launchPlaywright(owner);
  const folder = await makeFolder(owner);
  const [small, large] = [join(folder, 'small.zip'), join(folder, 'large.zip')];
  await recordFailure(browser, `${origin}/small`, small);
  await enlarge(small, large, megabytes);

  const machine = `${cpus().length} × ${cpus()[0]?.model}`;
  console.log(`Medians of ${rounds} rounds on ${machine}, against Playwright ${PLAYWRIGHT_VERSION}.\n`);
  console.log('| | Footlight | Playwright | Ratio |\n| --- | --- | --- | --- |');
  printRow('`explain`, against `trace open` and `trace errors`', await compareExplaining(folder, small, rounds));
  printRow('A click with snapshots, small page', await compareClicks(owner, browser, `${origin}/small`, rounds));
  const table = `${origin}/large?${ROWS}`;
  printRow(`A click with snapshots, ${ROWS} rows`, await compareClicks(owner, browser, table, rounds));
  const { times, peaks } = await compareOpening(owner, folder, large, rounds);
  printRow(`Opening ${Math.round((await stat(large)).size / 2 ** 20)} MB, against \`trace open\``, times);
  printRow('Peak memory in that', peaks, 'MB');
}

await runMain(async () => {
  const { values } = parseArgs({ options: OPTIONS });
  const [rounds, megabytes] = [Number(values.rounds), Number(values.megabytes)];
  if (![rounds, megabytes].every(number => Number.isInteger(number) && number > 0)) throw new Error(USAGE);
  const cleanUps: (() => unknown)[] = [];
  try {
    await measure({ after: cleanUp => cleanUps.push(cleanUp) }, rounds, megabytes);
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
  return 0;
});
