// Measures how much longer `footlight run` takes than `playwright test` on the specs in specs/, with the same workers.
import { cp, readdir, readFile } from 'node:fs/promises';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { frontEndPages } from '../front-ends';
import { footlightRun, linkPlaywright, playwrightTest } from '../run/harness';
import { makeFolder, startSite, type Owner } from '../server/harness';
import { findChromium, findShell } from '../support/chromium';
import { runMain } from '../support/main';
import { PLAYWRIGHT_VERSION } from '../support/oracle';
import type { SitePage } from '../support/site';
import { median, type Pair } from './compare';
import { quietMachine } from './quiet';

const USAGE = 'usage: run.ts [--workers N,N…] [--rounds N]';
const OPTIONS = { workers: { type: 'string', default: '1,2' }, rounds: { type: 'string', default: '6' } } as const;
const SPECS = 30;
const MAX_SHARE = 0.05;
const RUNNERS = { footlight: footlightRun, playwright: playwrightTest };
const SHOP = new URL('../../assets/shop/', import.meta.url);
const SHOP_ROUTES = ['/', '/cart', '/checkout', '/custom', '/help', '/login', '/reviews'];

async function shopPages(): Promise<Record<string, SitePage>> {
  const read = async (name: string) => ({ body: await readFile(new URL(name, SHOP), 'utf8'), doctype: false });
  const entryPoints = [fileURLToPath(new URL('src/main.ts', SHOP))];
  const { outputFiles } = await build({ entryPoints, bundle: true, minify: true, write: false });
  const pages: Record<string, SitePage> = { '/shop.js': { body: outputFiles.map(file => file.text).join('') } };
  for (const name of await readdir(SHOP)) if (/\.(css|html|svg)$/.test(name)) pages[`/${name}`] = await read(name);
  for (const route of SHOP_ROUTES) pages[route] = await read('index.html');
  return pages;
}

/** Seconds from starting the command to its end. Throws unless every spec passes. */
async function time(
  name: keyof typeof RUNNERS,
  folder: string,
  workers: number,
  env: Record<string, string>,
): Promise<number> {
  await quietMachine();
  const started = performance.now();
  const { status, output, cases } = await RUNNERS[name](folder, ['--workers', `${workers}`], env);
  const seconds = (performance.now() - started) / 1000;
  const passed = cases.filter(each => each.status === 'passed').length;
  if (status !== 0 || passed !== SPECS) throw new Error(`${name} passed ${passed} of ${SPECS} specs:\n${output}`);
  return seconds;
}

const percent = (share: number) => `${share < 0 ? '' : '+'}${(share * 100).toFixed(1)}%`;

async function measure(owner: Owner, workerCounts: number[], rounds: number): Promise<void> {
  const { origin } = await startSite(owner, { ...(await shopPages()), ...(await frontEndPages()) });
  const folder = await makeFolder(owner);
  await cp(new URL('specs', import.meta.url), folder, { recursive: true });
  await linkPlaywright(folder);

  console.log(
    `Medians of ${rounds} paired rounds on ${cpus().length} × ${cpus()[0]?.model}, against Playwright ${PLAYWRIGHT_VERSION}.\n`,
  );
  console.log('| Browser | Workers | `playwright test` | `footlight run` | Our share | Range | Bar | Reaches |');
  console.log('| --- | --- | --- | --- | --- | --- | --- | --- |');
  const browsers = Object.entries({ 'Headless shell': findShell(), Chromium: findChromium() });
  const rows = browsers.flatMap(([title, path]) => workerCounts.map(workers => ({ title, path, workers })));
  for (const { title, path, workers } of rows) {
    if (!path) continue;
    const env = { SITE: origin, FOOTLIGHT_BROWSER: path };
    const times: Pair<number[]> = { footlight: [], playwright: [] };
    const order = ['footlight', 'playwright'] satisfies (keyof typeof RUNNERS)[];
    // This fills the caches, such as that of compiled specs, which a second run in a project would have too.
    for (const name of order) await time(name, folder, workers, env);
    const shares: number[] = [];
    for (let round = 0; round < rounds; round++) {
      // Each is compared with its neighbour in time, and they take turns to go first, so that drift cancels out.
      const pair: Pair<number> = { footlight: 0, playwright: 0 };
      for (const name of order.reverse()) {
        pair[name] = await time(name, folder, workers, env);
        times[name].push(pair[name]);
      }
      shares.push(pair.footlight / pair.playwright - 1);
    }
    const share = median(shares);
    const cells = [
      title,
      workers,
      `${median(times.playwright).toFixed(1)} s`,
      `${median(times.footlight).toFixed(1)} s`,
      percent(share),
      `${percent(Math.min(...shares))} to ${percent(Math.max(...shares))}`,
      `under ${MAX_SHARE * 100}%`,
      share < MAX_SHARE ? 'yes' : '**no**',
    ];
    console.log(`| ${cells.join(' | ')} |`);
  }
}

await runMain(async () => {
  const { values } = parseArgs({ options: OPTIONS });
  const [workerCounts, rounds] = [values.workers.split(',').map(Number), Number(values.rounds)];
  if (![...workerCounts, rounds].every(number => Number.isInteger(number) && number > 0)) throw new Error(USAGE);
  const cleanUps: (() => unknown)[] = [];
  try {
    await measure({ after: cleanUp => cleanUps.push(cleanUp) }, workerCounts, rounds);
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
  return 0;
});
