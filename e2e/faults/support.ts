// What the tests of faults share: a small site, a way to know that a call is under way, and the check of a console.
import assert from 'node:assert/strict';
import { type Console, type Owner, startSite } from '../server/harness';
import { processTree } from '../support/process';
import type { Site } from '../support/site';
import type { Bench } from '../workbench/bench';

export const HOME = '<title>Home</title><button>Go</button><button id=b>B</button>';

export function startHome(owner: Owner, others: Parameters<typeof startSite>[1] = {}): Promise<Site> {
  return startSite(owner, { '/': HOME, ...others });
}

export async function assertWorks(session: Console, site: Site): Promise<void> {
  const code = `await page.goto('${site.origin}'); await getByRole('button', { name: 'Go' }).click(); page.title()`;
  assert.equal((await session.run(code, 30_000)).value, 'Home');
}

/** Resolves once the page has heard of the agent methods that were called before it. */
export function agentsUnderWay(session: Console): Promise<unknown> {
  return session.call('listElements');
}

/** Kills the server's own browser, or its renderers. */
export function killChromium(serverPid: number, part: 'browser' | 'renderers'): void {
  const isBrowser = (command: string) => command.includes('--remote-debugging') && !command.includes('--type=');
  const victims = processTree(serverPid).filter(({ command }) =>
    part === 'browser' ? isBrowser(command) : command.includes('--type=renderer'),
  );
  assert.ok(victims.length > 0);
  for (const { pid } of victims) process.kill(pid, 'SIGKILL');
}

export function latestView(bench: Bench): {
  lostAddress?: string | null;
  shown?: number | null;
  prompt?: { id: number } | null;
} {
  return bench.events.findLast(event => event.method === 'view')?.params ?? {};
}

/** `open` and `close`, `depth` times around `middle`. */
export function nest(open: string, middle: string, close: string, depth: number): string {
  return open.repeat(depth) + middle + close.repeat(depth);
}
