// Records every flow once, replays it ten times, runs its exports, and prints the figures.
import { parseArgs } from 'node:util';
import { FLOWS } from './flows';
import { Studio, type Results } from './replay';

const REPLAYS = 10;

const { show, grep = '' } = parseArgs({ options: { show: { type: 'boolean' }, grep: { type: 'string' } } }).values;
const cleanUps: (() => unknown)[] = [];
try {
  const studio = await Studio.open({ after: cleanUp => void cleanUps.unshift(cleanUp) });
  for (const flow of FLOWS.filter(({ name }) => name.match(grep))) {
    const { markdown } = await studio.record(flow);
    if (show) console.log(markdown);
  }
  const replays: Results[] = [];
  while (replays.length < REPLAYS) replays.push(await studio.replay());
  const exports = [await studio.underPlaywright(), await studio.underPytest()];

  console.log('| Flow | Recorded steps | Replays passed | @playwright/test | pytest-playwright |');
  console.log('| --- | --- | --- | --- | --- |');
  for (const { flow, stepCount } of studio.recordings) {
    const passed = replays.filter(results => results[flow.name] === null).length;
    const verdicts = exports.map(results => (flow.name in results ? (results[flow.name] ? 'fails' : 'passes') : ''));
    console.log(`| ${[flow.name, stepCount, `${passed} of ${REPLAYS}`, ...verdicts].join(' | ')} |`);
  }
  const failures = [...replays, ...exports].flatMap(Object.entries).filter(([, failure]) => failure);
  for (const [name, failure] of failures) console.error(`\n${name}: ${failure}`);
  process.exitCode = failures.length ? 1 : 0;
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
