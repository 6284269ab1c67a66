// Runs many entries in several sessions at once, checks every answer, and prints memory as it goes.
//   node --import tsx e2e/bench/soak.ts [--entries 10000] [--sessions 8]
import assert from 'node:assert/strict';
import { parseArgs } from 'node:util';
import { processTree } from '../support/process';
import { BINARY, type Client, connect, launch, ReplyError } from '../support/product';
import { serveSite } from '../support/site';
import { median } from './compare';

const SAMPLES = 10;
const TIMEOUT_MS = 30_000;
const PAGE = `<title>Soak</title><label>Note <input></label><button>Add</button><ul></ul><script>
  document.querySelector('button').onclick = () => {
    const item = document.querySelector('ul').appendChild(document.createElement('li'));
    item.textContent = localStorage.note = document.querySelector('input').value;
    document.cookie = 'note=' + item.textContent;
    console.log(item.textContent);
  };
</script>`;

/** The code, and its value or its error's code and words. `note` is unique to the session and the round. */
type Entry = [code: string, wanted: unknown];

function roundOf(origin: string, note: string, round: number): Entry[] {
  return [
    [`(await page.goto('${origin}/?${note}')).url()`, `${origin}/?${note}`],
    [`await getByLabel('Note').fill('${note}'); getByLabel('Note').inputValue()`, note],
    [`await getByRole('button', { name: 'Add' }).click(); getByRole('listitem').allTextContents()`, [note]],
    [`await expect(getByRole('listitem')).toHaveText('${note}'); ++rounds`, round + 1],
    [`const note = await page.evaluate(() => localStorage.note); note`, note],
    [`(await context.cookies()).map(cookie => cookie.value)`, [note]],
    [`(await (await page.request.get('${origin}/echo?' + note)).json()).headers.cookie`, `note=${note}`],
    [`locator('ul').ariaSnapshot()`, `- list:\n  - listitem: ${note}`],
    [`const item = await page.$('li'); const text = await item.textContent(); await item.dispose(); text`, note],
    [`throw new Error(note)`, `SCRIPT_ERROR ${note}`],
  ];
}

/** Resident megabytes. */
function memoryOf(pid: number): number[] {
  const tree = processTree(pid);
  const total = (part: typeof tree) => part.reduce((sum, each) => sum + each.residentKb, 0) / 1024;
  const [server, workers] = [tree.slice(0, 1), tree.filter(each => each.command.includes('script-worker'))];
  return [total(server), total(workers), total(tree) - total(server) - total(workers)];
}

const { values } = parseArgs({
  options: { entries: { type: 'string', default: '10000' }, sessions: { type: 'string', default: '8' } },
});
const [entryCount, sessionCount] = [Number(values.entries), Number(values.sessions)];
const site = await serveSite({ '/': { body: PAGE }, '/echo': { body: '', echo: true } });
const server = await launch(BINARY, ['about:blank']);

const times: number[] = [];
const samples: { entries: number; memory: number[] }[] = [];
const faults = { wrongAnswers: 0, strayEvents: 0 };
let [begun, ownEvents] = [0, 0];

const row = (...cells: (string | number)[]) => console.log(`| ${cells.join(' | ')} |`);
row('Entries', 'Median time (ms)', 'Server (MB)', 'Workers (MB)', 'Chromium (MB)');
row('---', '---', '---', '---', '---');

async function ask(client: Client, sessionId: string, [code, wanted]: Entry): Promise<void> {
  const started = performance.now();
  const answer = await client.execute(sessionId, code, TIMEOUT_MS).then(
    result => result.value,
    (error: unknown) => {
      if (!(error instanceof ReplyError)) throw error;
      return `${error.code} ${error.message}`;
    },
  );
  times.push(performance.now() - started);
  try {
    assert.deepEqual(answer, wanted);
  } catch {
    faults.wrongAnswers++;
    console.error(`${code}\n  gave ${JSON.stringify(answer)}, not ${JSON.stringify(wanted)}`);
  }
  if (times.length >= ((samples.length + 1) * entryCount) / SAMPLES) {
    const medianMs = median(times.slice(samples.at(-1)?.entries));
    const memory = memoryOf(server.pid);
    samples.push({ entries: times.length, memory });
    row(times.length, ...[medianMs, ...memory].map(it => it.toFixed(1)));
  }
}

async function soak(number: number): Promise<void> {
  const onEvent = (event: unknown) => {
    const owners = [...JSON.stringify(event).matchAll(/note-(\d+)-/g)].map(([, owner]) => Number(owner));
    if (owners.some(owner => owner !== number)) faults.strayEvents++;
    else if (owners.length > 0) ownEvents++;
  };
  const client = await connect(server.url, { onEvent });
  const sessionId = await client.createSession();
  await client.call('watch', { sessionId });
  await client.execute(sessionId, 'let rounds = 0', TIMEOUT_MS);
  for (let round = 0; begun < entryCount; round++) {
    for (const entry of roundOf(site.origin, `note-${number}-${round}`, round)) {
      if (begun++ < entryCount) await ask(client, sessionId, entry);
    }
  }
  await client.stop();
}

const started = performance.now();
try {
  await Promise.all(Array.from({ length: sessionCount }, (_, number) => soak(number)));
} finally {
  await Promise.all([server.stop(), site.close()]);
}

// Each session's logs fill with its first 1,000 entries, so the end of the run is what shows a leak.
const [from, to] = [samples.at(-3), samples.at(-1)];
if (from && to) {
  const growth = to.memory.map(
    (size, part) => (1000 * (size - (from.memory[part] ?? 0))) / (to.entries - from.entries),
  );
  row('Growth per 1,000, in the last fifth', '', ...growth.map(it => it.toFixed(2)));
}
const seconds = ((performance.now() - started) / 1000).toFixed(0);
console.log(
  `\n${times.length} entries over ${sessionCount} sessions in ${seconds} s: ${faults.wrongAnswers} wrong answers.`,
);
console.log(`${faults.strayEvents} events had another session's text, and ${ownEvents} had their own.`);
process.exitCode = faults.wrongAnswers + faults.strayEvents > 0 || ownEvents === 0 ? 1 : 0;
