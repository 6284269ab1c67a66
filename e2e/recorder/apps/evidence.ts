// Records flows on apps that we did not write, replays their exports on real Playwright, and prints the figures.
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { startDjango } from '../../causes/django';
import { startTracker } from '../../causes/noise/tracker';
import { makeFolder, startServer, type Owner } from '../../server/harness';
import { FLOWS } from './flows';
import { record, type Recording } from './record';
import { replay } from './replay';
import { report } from './report';
import { needlessCode, positionalLines } from './review';
import { startWeb } from './web';

/** A person mostly waits, so several can record at once. */
const PEOPLE = 3;
/** For Verify. A page can take longer to load on a busy machine than the console allows. */
const CALL_MS = 20_000;
const AGENDA = {
  DJANGO_SETTINGS_MODULE: 'agenda.settings',
  PYTHONPATH: fileURLToPath(new URL('django', import.meta.url)),
};

const { values: options } = parseArgs({
  options: {
    times: { type: 'string', default: '10' },
    minutes: { type: 'string', default: '0' },
    grep: { type: 'string', default: '' },
    show: { type: 'boolean', default: false },
    verify: { type: 'boolean', default: false },
  },
});
const times = Number(options.times);
const limitMs = Number(options.minutes) * 60_000;
const flows = FLOWS.filter(({ name }) => name.match(options.grep));
if (!Number.isInteger(times) || times < 1) throw new Error('--times takes a whole number from 1.');
if (!(limitMs >= 0)) throw new Error('--minutes takes a number.');
if (!flows.length) throw new Error(`No flow's name matches ${options.grep}.`);

async function recordAll(owner: Owner): Promise<Recording[]> {
  const tracker = await startTracker();
  owner.after(tracker.stop);
  const django = await startDjango(tracker.origin, AGENDA);
  owner.after(django.stop);
  const web = await startWeb();
  owner.after(web.stop);
  const { server } = await startServer(owner, ['--timeout', String(CALL_MS)], { cwd: await makeFolder(owner) });

  const [waiting, recordings] = [flows.entries(), [] as Recording[]];
  const takeTurns = async () => {
    for (const [index, flow] of waiting) {
      const { origin } = flow.path.startsWith('/admin/') ? django : web;
      const attempt = () => record(flow, server.url, origin, options.verify);
      try {
        // A busy machine can spoil the input itself. No recording that did what was meant is thrown away.
        const recording = await attempt().catch(error => {
          console.log(`${flow.name}\n  tried again after: ${error}\n`);
          return attempt();
        });
        const { steps, verified } = (recordings[index] = recording);
        if (options.show)
          console.log([`// ${flow.name}`, ...steps.map(({ code }) => code), verified?.summary].join('\n'));
      } catch (error) {
        console.log(`${flow.name}\n  not recorded: ${error}\n`);
      }
    }
  };
  await Promise.all(Array.from({ length: PEOPLE }, takeTurns));
  await server.stop();
  return recordings.filter(Boolean);
}

const cleanUps: (() => unknown)[] = [];
try {
  const owner: Owner = { after: cleanUp => void cleanUps.unshift(cleanUp) };
  const recordings = await recordAll(owner);
  console.log(`Recorded by ${process.uptime().toFixed()} s.`);
  const faults = await replay(owner, recordings, times, limitMs);
  console.log(`Replayed by ${process.uptime().toFixed()} s.`);
  const needless = await needlessCode(
    owner,
    recordings.filter((_, index) => faults[index]?.includes(null)),
  );
  const results = recordings.map((recording, index) => ({
    recording,
    faults: faults[index] ?? [],
    positional: positionalLines(recording),
    needless: needless.get(recording),
  }));
  process.exitCode = report(results, flows.length, times) ? 0 : 1;
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
