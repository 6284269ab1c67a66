// What the tests of `footlight run` share: running it and Playwright Test on a folder, and reading their JUnit reports.
import { spawn } from 'node:child_process';
import { readFile, rm, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { finished } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { findChromium, QUIET_ARGS } from '../support/chromium';
import { withDeadline } from '../support/deadline';
import { supervise } from '../support/process';
import { BINARY } from '../support/product';

const NODE_MODULES = fileURLToPath(new URL('../../node_modules', import.meta.url));
const REPORT = 'junit.xml';
const HANG_MS = 300_000;
const ENTITIES: Record<string, string> = { amp: '&', apos: "'", gt: '>', lt: '<', quot: '"' };

export interface Case {
  name: string;
  status: 'passed' | 'failed' | 'skipped';
  /** All the text inside its element. */
  text: string;
}

export interface Run {
  status: number | string;
  /** Standard output, then standard error. */
  output: string;
  /** Empty if no report was written. */
  cases: Case[];
}

function unescape(xml: string): string {
  return xml.replace(/&(#?)(\w+);/g, (whole, isNumber: string, name: string) =>
    isNumber ? String.fromCodePoint(Number(`0${name}`)) : (ENTITIES[name] ?? whole),
  );
}

async function readCases(folder: string): Promise<Case[]> {
  const xml = await readFile(join(folder, REPORT), 'utf8').catch(() => '');
  return [...xml.matchAll(/<testcase\b([^>]*?)(?:\/>|>(.*?)<\/testcase>)/gs)].map(
    ([, attributes = '', inside = '']) => ({
      name: unescape(/\sname="(.*?)"/s.exec(attributes)?.[1] ?? ''),
      status: /<(failure|error)\b/.test(inside) ? 'failed' : /<skipped\b/.test(inside) ? 'skipped' : 'passed',
      text: unescape(inside),
    }),
  );
}

type Environment = Record<string, string>;

async function runToEnd(program: string, args: string[], cwd: string, env?: Environment): Promise<Run> {
  await rm(join(cwd, REPORT), { force: true });
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, detached: true });
  const runner = supervise(child);
  try {
    const ended = Promise.all([runner.exited, finished(child.stdout), finished(child.stderr)]);
    const [status] = await withDeadline(ended, HANG_MS, `end of ${args.join(' ')}`);
    return { status, output: runner.output.stdout + runner.output.stderr, cases: await readCases(cwd) };
  } finally {
    await runner.stop();
  }
}

export function footlightRun(cwd: string, args: string[] = [], env?: Environment): Promise<Run> {
  return runToEnd(BINARY, ['run', '--junit', REPORT, ...args], cwd, env);
}

/** Lets the specs in a folder import Playwright. */
export function linkPlaywright(folder: string): Promise<void> {
  return symlink(NODE_MODULES, join(folder, 'node_modules'));
}

/** The config must take its `launchOptions` from the JSON in LAUNCH_OPTIONS. */
export function playwrightTest(cwd: string, args: string[] = [], env?: Environment): Promise<Run> {
  const command = [join(NODE_MODULES, 'playwright/cli.js'), 'test', '--reporter', 'list,junit', ...args];
  return runToEnd(process.execPath, command, cwd, {
    LAUNCH_OPTIONS: JSON.stringify({ executablePath: findChromium(), args: QUIET_ARGS }),
    PLAYWRIGHT_JUNIT_OUTPUT_FILE: join(cwd, REPORT),
    ...env,
  });
}

/** By name. */
export function statusesOf({ cases }: Run): Record<string, Case['status']> {
  return Object.fromEntries(cases.map(({ name, status }) => [name, status]));
}
