// Starts `footlight debug` on a command, and follows its holds over the WebSocket.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { finished } from 'node:stream/promises';
import { stripVTControlCharacters } from 'node:util';
import type { Halt, LogEntry } from '../../clients/typescript/src/generated';
import { type Environment, withBrowser } from '../run/harness';
import { BROWSER, type Config, configOf, type Files, lineOf } from '../run/project';
import { Console, type Owner } from '../server/harness';
import { QUIET_ARGS } from '../support/chromium';
import { eventually, withDeadline } from '../support/deadline';
import { listProcesses, type ProcessInfo, processTree, supervise } from '../support/process';
import { BINARY, connect, ReplyError, type ServerEvent } from '../support/product';

const HANG_MS = 60_000;
const SERVER_FLAGS = ['--no-open', '--port', '0'];
const QUIET_NPM = { npm_config_offline: 'true', npm_config_update_notifier: 'false' };

/** Long enough for a call that works on a busy machine. Each call that waits in vain costs this much. */
export const CALL_TIMEOUT_MS = 2000;

export interface Resume {
  action?: 'continue' | 'step' | 'retry' | 'skip' | 'pause' | 'stop' | 'rerun';
  locator?: string;
  save?: boolean;
  always?: boolean;
}

/** A config for the app at `baseURL`, in which a wrong locator fails soon. */
export function debugConfigOf(baseURL: string, { use, ...settings }: Config = {}): string {
  return configOf({
    expect: { timeout: CALL_TIMEOUT_MS },
    ...settings,
    use: { baseURL, actionTimeout: CALL_TIMEOUT_MS, navigationTimeout: 30_000, ...use },
  });
}

/** For pytest: it names the browser, logs in, and has a wrong locator fail soon. */
export const CONFTEST = `import pytest
from playwright.sync_api import expect

expect.set_options(timeout=${CALL_TIMEOUT_MS})


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return {**browser_type_launch_args, "executable_path": ${JSON.stringify(BROWSER)}, "args": ${JSON.stringify(QUIET_ARGS)}}


@pytest.fixture(autouse=True)
def opened(page):
    page.goto("/login")
    page.set_default_timeout(${CALL_TIMEOUT_MS})
`;

/** `path:line` of the one line of that file that has `text`. */
export const placeOf = (files: Files, path: string, text: string) => `${path}:${lineOf(files[path] ?? '', text)}`;

/** The likeliest cause that a hold names, or nothing. */
export const firstReason = (halt: Halt) => halt.error?.details?.explanation?.reasons[0] ?? '';

/** The best fix that a hold offers, or nothing. */
export const firstSuggestion = (halt: Halt) => halt.error?.details?.explanation?.suggestions[0]?.code ?? '';

/** Those of `processes` that still run. An id that another program has taken since does not count. */
export function survivorsOf(processes: ProcessInfo[]): ProcessInfo[] {
  return listProcesses().filter(now =>
    processes.some(({ pid, command }) => pid === now.pid && command === now.command),
  );
}

/** Runs the binary with `args`, which must make it serve a console on a test run. */
async function startHolding(owner: Owner, cwd: string, args: string[], env?: Environment) {
  const child = spawn(BINARY, args, {
    cwd,
    env: { ...process.env, ...QUIET_NPM, ...withBrowser(env) },
    detached: true,
  });
  const supervised = supervise(child);
  const pid = Number(child.pid);
  let hasExited = false;
  void supervised.exited.then(() => (hasExited = true));
  const output = () => stripVTControlCharacters(supervised.output.stdout + supervised.output.stderr);

  const descendants: ProcessInfo[] = [];
  /** Footlight and all that runs under it now. Whatever of that outlives the test is ended then. */
  function processes(): ProcessInfo[] {
    const tree = hasExited ? [] : processTree(pid);
    descendants.push(...tree);
    return tree;
  }
  owner.after(async () => {
    processes();
    await supervised.stop();
    for (const survivor of survivorsOf(descendants)) {
      try {
        process.kill(survivor.pid, 'SIGKILL');
      } catch {
        // It has ended since it was listed.
      }
    }
  });

  const url = await supervised.waitForOutput('stdout', /(?<=Footlight is ready at )http:\/\/127\.0\.0\.1:\d+(?=\D)/);
  const entries = new Map<number, LogEntry>();
  function onEvent({ method, params }: ServerEvent) {
    if (method !== 'callLog') return;
    if (params.reset) entries.clear();
    for (const entry of params.entries as LogEntry[]) entries.set(entry.id, entry);
  }
  const client = await connect(url, { onEvent });
  owner.after(client.stop);

  /** The server ends with its command, so a request may get no answer. */
  function callUnlessEnded<Result>(method: string, params?: object): Promise<Result | undefined> {
    const answer = client.call<Result>(method, params).catch((error: unknown) => {
      if (error instanceof ReplyError) throw error;
      return undefined;
    });
    return withDeadline(answer, HANG_MS, `answer to ${method}`);
  }

  const currentHalt = async () => (await callUnlessEnded<{ halt?: Halt | null }>('getTest'))?.halt ?? undefined;

  const seen = new Set<Halt['id']>();
  /** The next hold that has not been given before, or nothing if Footlight ends first. */
  async function haltOrEnd(): Promise<Halt | undefined> {
    const look = async () => {
      const halt = await currentHalt();
      return halt && !seen.has(halt.id) ? { halt } : hasExited ? { halt: undefined } : undefined;
    };
    const { halt } = await eventually('hold or end', look, HANG_MS).catch((cause: unknown) => {
      throw new Error(`No new hold and no end, after this output:\n${output()}`, { cause });
    });
    if (halt) seen.add(halt.id);
    return halt;
  }

  /** The next hold, which must have the fields of `expected`. */
  async function nextHalt(expected: Partial<Halt> = {}): Promise<Halt> {
    const halt = await haltOrEnd();
    assert.ok(halt, `It ended with no hold for ${JSON.stringify(expected)}:\n${output()}`);
    assert.deepEqual(halt, { ...halt, ...expected });
    return halt;
  }

  /** The exit code and all the output. No other hold may come first. */
  async function end() {
    assert.equal(await haltOrEnd(), undefined);
    await withDeadline(Promise.all([finished(child.stdout), finished(child.stderr)]), HANG_MS, 'end of the output');
    return { status: await supervised.exited, output: output() };
  }

  return {
    process: { ...supervised, pid },
    url,
    client,
    /** The console on the test's page. */
    session: new Console(client),
    processes,
    currentHalt,
    haltOrEnd,
    nextHalt,
    resume: (params: Resume = {}) => callUnlessEnded('resumeRun', params),
    end,
    /** The tests' calls in the call log, once `watch` has been called. */
    calls: () => [...entries.values()].filter(entry => entry.operation === 'run_test').flatMap(entry => entry.calls),
  };
}

export type Debugged = Awaited<ReturnType<typeof startHolding>>;

/** `footlight debug FLAGS -- COMMAND`, on a free port. */
export function startDebug(owner: Owner, cwd: string, command: string[], flags: string[] = [], env?: Environment) {
  return startHolding(owner, cwd, ['debug', ...SERVER_FLAGS, ...flags, '--', ...command], env);
}

/** `footlight run --debug ARGS`, on a free port. */
export function startRunDebug(owner: Owner, cwd: string, args: string[] = []) {
  return startHolding(owner, cwd, ['run', '--debug', ...SERVER_FLAGS, ...args]);
}

/** Records a click in the live view. */
export async function recordClick({ session }: Debugged, point: { x: number; y: number }): Promise<void> {
  await session.call('startRecording');
  for (const type of ['mouseMove', 'mouseDown', 'mouseUp']) await session.call('sendInput', { type, ...point });
  await session.call('stopRecording');
}
