// Prints the figures, and what fell short.
import type { Recording } from './record';
import type { Fault } from './replay';

const CLEAN_SHARE = 0.9;

export interface Result {
  recording: Recording;
  faults: Fault[];
  positional: string[];
  /** Unknown if no replay was true, since a replay without a step then shows nothing. */
  needless?: string[];
}

const isTrue = ({ faults }: Result) => faults.length > 0 && faults.every(fault => !fault);
const isClean = ({ positional, needless }: Result) => !positional.length && needless?.length === 0;

function row({ recording: { flow, steps, verified }, faults, positional, needless }: Result): string {
  const replays = `${faults.filter(fault => !fault).length} of ${faults.length}`;
  const cells = [
    flow.name,
    steps.length,
    replays,
    positional.length,
    needless?.length ?? '?',
    verified?.alarms.length ?? '',
  ];
  return `| ${cells.join(' | ')} |`;
}

function shortfalls({ recording: { verified }, faults, positional, needless = [] }: Result): string[] {
  return [
    ...new Set(faults.filter(fault => fault !== null)),
    ...positional.map(line => `positional: ${line}`),
    ...needless.map(code => `needless: ${code}`),
    ...(verified?.alarms.map(alarm => `Verify: ${alarm}`) ?? []),
  ];
}

/** Gives whether the target is met. `flowCount` includes the flows that could not be recorded. */
export function report(results: Result[], flowCount: number, times: number): boolean {
  for (const result of results)
    for (const shortfall of shortfalls(result)) console.log(`${result.recording.flow.name}\n  ${shortfall}\n`);
  console.log('| Flow | Steps | True replays | Positional | Needless | Alarms of Verify |');
  console.log('| --- | --- | --- | --- | --- | --- |');
  for (const result of results) console.log(row(result));
  const [trueCount, cleanCount] = [results.filter(isTrue).length, results.filter(isClean).length];
  console.log(
    `\nOf ${flowCount} flows, ${trueCount} replay truly each time, and ${cleanCount} have no positional locator and no needless step.`,
  );
  const isComplete = results.every(({ faults }) => faults.length === times);
  return isComplete && trueCount === flowCount && cleanCount >= CLEAN_SHARE * flowCount;
}
