// What code review would object to in a recording.
import assert from 'node:assert/strict';
import type { Owner } from '../../server/harness';
import type { Recording } from './record';
import { replay } from './replay';

const POSITIONAL =
  /\.(nth|first|last)\(|nth=|:(nth|first|last)-|(row|col)-?index|locator\(['"`](xpath=|\/\/|\.\.|[^'"`]* [>+~] )/;
const HOVER_OR_TAB = /^await .*\.(hover\(.*\)|focus\(\)|press\('(Shift\+)?Tab'\));$/;
/** Groups: the locator. */
const PREPARATION = /^await (.*)\.(?:click|dblclick|fill|press)\(.*\);$/;

const linesIn = (code: string) => code.split('\n').map(line => line.trim());

export const positionalLines = ({ steps }: Recording) =>
  steps.flatMap(({ code }) => linesIn(code)).filter(line => POSITIONAL.test(line));

/** Whether the line only leads up to typing in the same element, or the next line does the same again. */
function onlyPrepares(line: string, next = ''): boolean {
  const locator = line.match(PREPARATION)?.[1];
  const isTypedInto = ['fill', 'pressSequentially'].some(method => next.startsWith(`await ${locator}.${method}(`));
  return isTypedInto || (locator !== undefined && next === line);
}

/** Runs of lines that may be needless, each as the indexes of its first line and of the line after it. */
function suspectsIn({ steps }: Recording, lines: string[]): [number, number][] {
  const suspects: [number, number][] = [];
  let end = 0;
  for (const { code } of steps) {
    const own = linesIn(code);
    const start = lines.indexOf(own[0] ?? '', end);
    end = start + own.length;
    assert.deepEqual(lines.slice(start, end), own, 'the export has the code of each step');
    if (/mouse\.wheel|scrollIntoView/.test(code)) suspects.push([start, end]);
    else
      for (const [index, line] of own.entries()) {
        const at = start + index;
        if (HOVER_OR_TAB.test(line) || onlyPrepares(line, lines[at + 1])) suspects.push([at, at + 1]);
      }
  }
  return suspects;
}

/** For each recording, the suspect code without which a replay is still true. */
export async function needlessCode(owner: Owner, recordings: Recording[]): Promise<Map<Recording, string[]>> {
  const trials = recordings.flatMap(recording => {
    const lines = linesIn(recording.spec).filter(line => line && !line.startsWith('//'));
    return suspectsIn(recording, lines).map(([start, end]) => ({
      recording,
      code: lines.slice(start, end).join(' '),
      spec: lines.toSpliced(start, end - start).join('\n'),
    }));
  });
  const faults = await replay(
    owner,
    trials.map(({ recording, spec }) => ({ ...recording, spec })),
    1,
  );
  const needless = new Map(recordings.map(recording => [recording, [] as string[]]));
  for (const [index, { recording, code }] of trials.entries())
    if (faults[index]?.[0] === null) needless.get(recording)?.push(code);
  return needless;
}
