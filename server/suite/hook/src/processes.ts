// Keeps the hook to Playwright's own processes, and lets Footlight end what a killed runner leaves behind.

import childProcess, { type ChildProcess, type ForkOptions, type SpawnOptions } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { hookFile, notify } from './link';

/** As `footlight_suite::playwright::hook` puts it in NODE_OPTIONS. */
const OPTION = `--require ${JSON.stringify(hookFile)}`;

let hasHidden = false;
let hasHooked = false;
/** Playwright Test's folder, whose programs keep the hook. */
let testRoot: string | undefined;

function optionsOf(args: unknown[]): ForkOptions & SpawnOptions {
  const last = args.at(-1);
  return typeof last === 'object' && last !== null && !Array.isArray(last) ? last : {};
}

function removeFromVariable(name: string, separator: string, added: string): void {
  const own = (process.env[name] ?? '').replace(separator + added, '').replace(added, '');
  if (own) process.env[name] = own;
  else Reflect.deleteProperty(process.env, name);
}

/** Tests and web servers get the environment that they would have had. */
export function hideFromChildren(root?: string): void {
  if (hasHidden) return;
  hasHidden = true;
  testRoot = root;
  removeFromVariable('NODE_OPTIONS', ' ', OPTION);
  removeFromVariable('PYTHONPATH', delimiter, join(hookFile, '../python'));
  removeFromVariable('PYTEST_PLUGINS', ',', 'footlight_pytest');
}

/** It must come before Playwright loads, since older versions copy these functions. */
export function hookChildren(): void {
  if (hasHooked) return;
  hasHooked = true;
  const { fork, spawn } = childProcess;
  Reflect.set(childProcess, 'fork', (...args: unknown[]) => {
    const options = optionsOf(args);
    const env = options.env ?? process.env;
    if (testRoot && String(args[0]).startsWith(testRoot))
      options.env = { ...env, NODE_OPTIONS: `${env.NODE_OPTIONS ?? ''} ${OPTION}` };
    return Reflect.apply(fork, childProcess, args);
  });
  const groups = new Set<number>();
  const forget = (pid: number) => groups.delete(pid) && notify('group', { pid, isRunning: false });
  // After an orderly end, what is left was meant to stay.
  process.on('exit', () => groups.forEach(forget));
  Reflect.set(childProcess, 'spawn', (...args: unknown[]) => {
    const child: ChildProcess = Reflect.apply(spawn, childProcess, args);
    const { pid } = child;
    if (hasHidden && pid && optionsOf(args).detached) {
      groups.add(pid);
      notify('group', { pid, isRunning: true });
      child.once('close', () => forget(pid));
    }
    return child;
  });
}
