// Turns a true ARIA snapshot into templates for `toMatchAriaSnapshot`, some of which no longer match.
import { WORDS } from './pages';
import type { Random } from './random';

const indentOf = (line: string) => line.search(/\S/);

/** The line at `start` and those nested under it, moved to the left margin. */
function subtreeAt(lines: string[], start: number): string[] {
  const margin = indentOf(lines[start] ?? '');
  const end = lines.findIndex((line, index) => index > start && indentOf(line) <= margin);
  return lines.slice(start, end < 0 ? undefined : end).map(line => line.slice(margin));
}

function mutate(random: Random, line: string): string {
  const children = `${' '.repeat(indentOf(line))}  - /children: ${random.word('equal deep-equal contain')}`;
  return random.oneOf(
    () => line.replace(/ \[\w+(=\w+)?]/, ''),
    () => line.replace(/^( *- \w+) "[^"\\]*"/, '$1'),
    () => line.replace(/^( *- \w+) "[^"\\]*"/, `$1 /${random.word(WORDS)}/`),
    () => line.replace(/^( *- \w+): .+/, `$1: /${random.word(WORDS)}/`),
    () =>
      line.replace(/^( *- (?!text)\w+)(?=:|$)/, `$1 [${random.word('disabled=false checked=false level=1 pressed')}]`),
    () => line.replace(/tea|Cart/, 'Save'),
    () => (line.endsWith(':') ? `${line}\n${children}` : line),
  );
}

export function generateTemplate(random: Random, snapshot: string): string {
  const lines = snapshot.split('\n');
  const starts = lines.flatMap((line, index) => (/^ *- \//.test(line) ? [] : [index]));
  const chosen = random.several(1, 2, () => subtreeAt(lines, random.pick(starts))).flat();
  return chosen.map(line => (random.chance(40) ? mutate(random, line) : line)).join('\n');
}
