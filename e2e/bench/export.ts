// Measures `footlight export` on long tests, in each format.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { runMain } from '../support/main';
import { runToEnd } from '../support/process';
import { BINARY } from '../support/product';
import { median } from './compare';
import { longTest } from './long-test';

const USAGE = 'usage: export.ts [--rounds N]';
const OPTIONS = { rounds: { type: 'string', default: '3' } } as const;
const FORMATS = ['ts', 'js', 'python'];
const SHORT = 500;
const LONG = 5000;

/** The median, in seconds, from the command's start to its end. */
async function timeExport(folder: string, steps: number, format: string, rounds: number): Promise<number> {
  const args = ['export', 'long.test.md', '--to', format];
  await writeFile(join(folder, 'long.test.md'), longTest(steps));
  const times = [];
  for (let round = 0; round < rounds; round++) {
    const started = performance.now();
    const { status, stderr } = await runToEnd(BINARY, args, { cwd: folder });
    if (status !== 0) throw new Error(`${args.join(' ')} gave:\n${stderr}`);
    times.push((performance.now() - started) / 1000);
  }
  return median(times);
}

await runMain(async () => {
  const rounds = Number(parseArgs({ options: OPTIONS }).values.rounds);
  if (!Number.isInteger(rounds) || rounds < 1) throw new Error(USAGE);
  const folder = await mkdtemp(join(tmpdir(), 'footlight-export-'));
  try {
    console.log(`Medians of ${rounds} rounds on ${cpus().length} × ${cpus()[0]?.model}.\n`);
    console.log(`| Format | ${SHORT} steps | ${LONG} steps | Growth |\n| --- | --- | --- | --- |`);
    for (const format of FORMATS) {
      const short = await timeExport(folder, SHORT, format, rounds);
      const long = await timeExport(folder, LONG, format, rounds);
      console.log(`| ${format} | ${short.toFixed(2)} s | ${long.toFixed(2)} s | ${(long / short).toFixed(1)}× |`);
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
  return 0;
});
