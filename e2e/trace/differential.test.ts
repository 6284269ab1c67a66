// Reads a live page at each step of a session, and then the same on the snapshot of that step.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test, type TestContext } from 'node:test';
import { makeFolder, startServer, startSite } from '../server/harness';
import { launchPlaywright, serveTrace, TimelineConsole, WITH_BROWSER } from './harness';
import { markCode, markerOf, readCode, type Reads, tourPages, TOURS } from './tours';

const MIN_AGREEMENT = 0.99;
const BOX_TOLERANCE = 1;
const STEP_TIMEOUT_MS = 30_000;
const AsyncFunction = async function () {}.constructor as new (...code: string[]) => (page: unknown) => Promise<Reads>;
const IS_OTHER_PLAYWRIGHT = !!process.env.FOOTLIGHT_TEST_PLAYWRIGHT;

const site = await startSite({ after }, await tourPages());
const MOMENTS = TOURS.flatMap((tour, index) =>
  tour.steps.map((code, step) => ({
    title: `${tour.name}, step ${step + 1}`,
    marker: markerOf(index, step),
    act: site.expand(code) + markCode(markerOf(index, step)),
    read: readCode(tour),
  })),
);

const itemsOf = (read: unknown): unknown[] => (typeof read === 'string' ? read.split('\n') : [read].flat());

/** Even on a live page, Footlight's browser and Playwright's round some sizes differently. */
function isSameItem(live: unknown, restored: unknown): boolean {
  if (!Array.isArray(live) || !Array.isArray(restored)) return live === restored;
  return live.every((pixels, side) => Math.abs(pixels - restored[side]) <= BOX_TOLERANCE);
}

function firstDifference(live: unknown[], restored: unknown[]): string | undefined {
  for (let index = 0; index < Math.max(live.length, restored.length); index++) {
    if (isSameItem(live[index], restored[index])) continue;
    return `item ${index} was ${JSON.stringify(live[index])}, and is ${JSON.stringify(restored[index])}`;
  }
  return undefined;
}

async function compare(t: TestContext, session: TimelineConsole, live: Reads[]): Promise<void> {
  const differences: string[] = [];
  let total = 0;
  for (const [index, { title, marker, read }] of MOMENTS.entries()) {
    await session.show(marker);
    const restored = (await session.value(read)) as Reads;
    const expected = live[index] ?? {};
    for (const name of Object.keys({ ...expected, ...restored })) {
      // An older Playwright describes a page in other words.
      if (name.endsWith('tree') && IS_OTHER_PLAYWRIGHT) continue;
      total++;
      const difference = firstDifference(itemsOf(expected[name]), itemsOf(restored[name]));
      if (difference) differences.push(`${title}: ${name}: ${difference}`);
    }
  }
  t.diagnostic(`${total - differences.length} of ${total} reads agree, at ${MOMENTS.length} moments`);
  for (const difference of differences) t.diagnostic(difference);
  assert.ok(total > 20 * MOMENTS.length);
  assert.ok(1 - differences.length / total >= MIN_AGREEMENT, `${differences.length} reads differ`);
}

test("the snapshots in Playwright's trace read as its pages did", async t => {
  const browser = await launchPlaywright(t);
  const path = join(await makeFolder(t), 'trace.zip');
  const context = await browser.newContext();
  await context.tracing.start({ snapshots: true });
  const page = await context.newPage();
  const live: Reads[] = [];
  for (const { act, read } of MOMENTS) live.push(await new AsyncFunction('page', `${act} return ${read}`)(page));
  await context.tracing.stop({ path });
  await browser.close();

  await compare(t, (await serveTrace(t, path)).session, live);
});

test("the session's own snapshots read as its pages did", { skip: IS_OTHER_PLAYWRIGHT }, async t => {
  const { server } = await startServer(t, [], { env: WITH_BROWSER });
  const session = await TimelineConsole.connect(t, server.url);
  await session.call('watch', { pictures: false });
  const live: Reads[] = [];
  for (const { act, read } of MOMENTS) live.push((await session.run(act + read, STEP_TIMEOUT_MS)).value as Reads);

  await compare(t, session, live);
});
