// Watches a child process: its output, its exit, and an end that leaves nothing behind.
import { type ChildProcessWithoutNullStreams, execFileSync, spawn } from 'node:child_process';
import { finished } from 'node:stream/promises';
import { withDeadline } from './deadline';

const START_MS = 60_000;
const STOP_MS = 10_000;
const KEPT_CHARACTERS = 100_000;

type Stream = 'stdout' | 'stderr';

export interface Supervised {
  /** The latest output. */
  output: Record<Stream, string>;
  /** The exit code, the signal that ended it, or why it could not start. */
  exited: Promise<number | string>;
  /** The first text that matches. Rejects if the process ends first. */
  waitForOutput(stream: Stream, pattern: RegExp): Promise<string>;
  stop(): Promise<void>;
}

const running = new Set<ChildProcessWithoutNullStreams>();
process.once('exit', () => running.forEach(child => child.kill('SIGTERM')));

/** Spawn `child` with `detached`, so that it leads a process group and a hung one can be ended with its children. */
export function supervise(child: ChildProcessWithoutNullStreams): Supervised {
  running.add(child);
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text: string) => {
      output[stream] = (output[stream] + text).slice(-KEPT_CHARACTERS);
    });
  }
  const exited = new Promise<number | string>(resolve => {
    child.once('error', error => resolve(error.message)).once('exit', (code, signal) => resolve(code ?? `${signal}`));
  });

  function waitForOutput(stream: Stream, pattern: RegExp) {
    const found = new Promise<string>((resolve, reject) => {
      const look = () => {
        const match = pattern.exec(output[stream]);
        if (match) resolve(match[0]);
      };
      child[stream].on('data', look);
      look();
      exited.then(how => reject(new Error(`${child.spawnfile} ended early (${how})\n${output.stderr.slice(-2000)}`)));
    });
    return withDeadline(found, START_MS, `${pattern} from ${child.spawnfile}`);
  }

  async function stop() {
    if (!running.delete(child)) return;
    child.kill('SIGTERM');
    await withDeadline(exited, STOP_MS, 'exit').catch(() => undefined);
    try {
      if (child.pid) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // The whole group has already gone.
    }
    child.stdout.destroy();
    child.stderr.destroy();
  }

  return { output, exited, waitForOutput, stop };
}

export interface RunOptions {
  cwd?: string;
  /** Added to this process's environment. */
  env?: NodeJS.ProcessEnv;
  stdin?: string;
  /** After this long it counts as hung. */
  hangMs?: number;
}

/** Runs a program to its end, whatever its exit code. */
export async function runToEnd(program: string, args: string[], options: RunOptions = {}) {
  const { cwd, env, stdin, hangMs = START_MS } = options;
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, detached: true });
  const command = supervise(child);
  child.stdin.on('error', () => undefined).end(stdin);
  try {
    const ended = Promise.all([command.exited, finished(child.stdout), finished(child.stderr)]);
    const [status] = await withDeadline(ended, hangMs, `end of ${[program, ...args].join(' ')}`);
    return { status, ...command.output };
  } finally {
    await command.stop();
  }
}

export interface ProcessInfo {
  pid: number;
  parent: number;
  residentKb: number;
  command: string;
}

/** Every live process, as `ps` reports it. */
export function listProcesses(): ProcessInfo[] {
  const table = execFileSync('ps', ['-Aww', '-o', 'pid=,ppid=,rss=,state=,args='], { encoding: 'utf8' });
  return table
    .trim()
    .split('\n')
    .map(line => line.trim().split(/\s+/))
    .filter(([, , , state]) => !state?.startsWith('Z'))
    .map(([pid, parent, rss, , ...command]) => ({
      pid: Number(pid),
      parent: Number(parent),
      residentKb: Number(rss),
      command: command.join(' '),
    }));
}

/** The process `pid` and all that descend from it. */
export function processTree(pid: number, all = listProcesses()): ProcessInfo[] {
  const children = all.filter(each => each.parent === pid);
  return [...all.filter(each => each.pid === pid), ...children.flatMap(child => processTree(child.pid, all))];
}
