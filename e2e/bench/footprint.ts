// What Footlight costs before it does any work: the time to start, and the memory it idles in.
import { on, once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { startChromium } from '../support/chromium';
import { type ProcessInfo, processTree } from '../support/process';
import { BINARY, connect, launch } from '../support/product';
import { median } from './compare';

const IDLE_MS = 2000;

/** Launches Footlight at `url`, reads the title, and then calls `then` while the server still runs. */
async function withFirstResult<T>(url: string, then: (pid: number) => T | Promise<T>): Promise<T> {
  const server = await launch(BINARY, [url]);
  try {
    const client = await connect(server.url);
    const { value } = await client.execute(undefined, 'page.title()');
    if (!value) throw new Error('Footlight gave no title.');
    return await then(server.pid);
  } finally {
    await server.stop();
  }
}

/** The same work with no driver: start Chromium, load `url` and read the title over a bare socket. */
async function timeBareChromium(url: string): Promise<number> {
  const started = performance.now();
  const chromium = await startChromium();
  const socket = new WebSocket(chromium.socketUrl);
  try {
    const messages = on(socket, 'message');
    const next = async () => JSON.parse(String((await messages.next()).value[0]));
    let lastId = 0;
    const call = async (method: string, params: object, sessionId?: string) => {
      socket.send(JSON.stringify({ id: ++lastId, method, params, sessionId }));
      for (;;) {
        const { id, result, error } = await next();
        if (error) throw new Error(`${method}: ${error.message}`);
        if (id === lastId) return result;
      }
    };
    await once(socket, 'open');
    // The tab that Chromium opens with may not exist yet.
    let tab: { targetId: string } | undefined;
    while (!tab) tab = (await call('Target.getTargets', { filter: [{ type: 'page' }] })).targetInfos[0];
    const { sessionId } = await call('Target.attachToTarget', { targetId: tab.targetId, flatten: true });
    await call('Page.navigate', { url }, sessionId);
    while (!(await call('Runtime.evaluate', { expression: 'document.title' }, sessionId)).result.value);
    return performance.now() - started;
  } finally {
    socket.terminate();
    await chromium.stop();
  }
}

/** Median milliseconds from launch to a page's title. */
export async function timeLaunch(url: string, rounds: number): Promise<{ footlight: number; chromium: number }> {
  const [footlight, chromium]: [number[], number[]] = [[], []];
  for (let n = 0; n < rounds; n++) {
    chromium.push(await timeBareChromium(url));
    const started = performance.now();
    footlight.push(await withFirstResult(url, () => performance.now() - started));
  }
  return { footlight: median(footlight), chromium: median(chromium) };
}

/** Linux divides a shared page among the processes that map it. Elsewhere this is the resident size. */
function proportionalKb({ pid, residentKb }: ProcessInfo): number {
  const file = `/proc/${pid}/smaps_rollup`;
  return existsSync(file) ? Number(/^Pss:\s+(\d+)/m.exec(readFileSync(file, 'utf8'))?.[1]) : residentKb;
}

/** Megabytes in the server and its snippet workers, without Chromium, once an entry has run. */
export function idleMemory(url: string): Promise<{ processes: number; resident: number; proportional: number }> {
  return withFirstResult(url, async pid => {
    await sleep(IDLE_MS);
    const tree = processTree(pid);
    const browser = tree.find(each => each.command.includes('--remote-debugging'));
    const chromium = browser ? processTree(browser.pid, tree) : [];
    const own = tree.filter(each => !chromium.includes(each));
    const total = (kb: (each: ProcessInfo) => number) => own.reduce((sum, each) => sum + kb(each), 0) / 1024;
    return { processes: own.length, resident: total(each => each.residentKb), proportional: total(proportionalKb) };
  });
}
