// A line diff, in the unified form of assertion messages.

export interface DiffLine {
  mark: '-' | '+' | ' ';
  text: string;
}

const CONTEXT_LINES = 5;
/** Past this many comparisons, the middle is shown as wholly replaced. */
const MAX_TABLE_SIZE = 1_000_000;

/** A mark for each line of the diff, keeping a longest common subsequence. */
function editScript(before: string[], after: string[]): DiffLine['mark'][] {
  const width = after.length + 1;
  if ((before.length + 1) * width > MAX_TABLE_SIZE)
    return [...before.map(() => '-' as const), ...after.map(() => '+' as const)];
  const table = new Uint32Array((before.length + 1) * width);
  const commonFrom = (row: number, column: number) => table[row * width + column] ?? 0;
  for (let row = before.length - 1; row >= 0; row--) {
    for (let column = after.length - 1; column >= 0; column--) {
      table[row * width + column] =
        before[row] === after[column]
          ? commonFrom(row + 1, column + 1) + 1
          : Math.max(commonFrom(row + 1, column), commonFrom(row, column + 1));
    }
  }
  const marks: DiffLine['mark'][] = [];
  for (let row = 0, column = 0; row < before.length || column < after.length;) {
    let mark: DiffLine['mark'] = '+';
    if (before[row] === after[column]) mark = ' ';
    else if (column === after.length) mark = '-';
    else if (row < before.length && commonFrom(row + 1, column) >= commonFrom(row, column + 1)) mark = '-';
    marks.push(mark);
    if (mark !== '+') row++;
    if (mark !== '-') column++;
  }
  return marks;
}

/** Lines are equal if their `keyOf` is. An equal pair is shown as it was received. */
export function diffLines(expected: string[], received: string[], keyOf = (line: string) => line): DiffLine[] {
  const before = expected.map(keyOf);
  const after = received.map(keyOf);
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;

  const middle = editScript(before.slice(head, before.length - tail), after.slice(head, after.length - tail));
  const unchanged = (count: number) => new Array<' '>(count).fill(' ');
  let row = 0;
  let column = 0;
  return [...unchanged(head), ...middle, ...unchanged(tail)].map(mark => {
    const old = mark === '+' ? undefined : expected[row++];
    return { mark, text: (mark === '-' ? old : received[column++]) ?? '' };
  });
}

function printLine({ mark, text }: DiffLine, isAtEdge: boolean): string {
  // An empty first or last line would otherwise go unseen.
  return text || isAtEdge ? `${mark} ${text || '↵'}` : mark.trim();
}

export function countLines(lines: DiffLine[], mark: DiffLine['mark']): number {
  return lines.filter(line => line.mark === mark).length;
}

/** Unless told to `expand`, it keeps only the lines near a change, in hunks under `@@` headers. */
export function printDiffBody(lines: DiffLine[], expand: boolean): string {
  const printed = lines.map((line, index) => printLine(line, index === 0 || index === lines.length - 1));
  const hunks: { start: number; end: number }[] = [];
  lines.forEach(({ mark }, index) => {
    if (mark === ' ') return;
    const start = Math.max(index - CONTEXT_LINES, 0);
    const end = Math.min(index + CONTEXT_LINES + 1, lines.length);
    const last = hunks.at(-1);
    if (last && start <= last.end) last.end = end;
    else hunks.push({ start, end });
  });
  if (expand || hunks.every(({ start, end }) => end - start === lines.length)) return printed.join('\n');

  return hunks
    .map(({ start, end }) => {
      const range = (otherSide: '-' | '+') =>
        `${start - countLines(lines.slice(0, start), otherSide) + 1},${end - start - countLines(lines.slice(start, end), otherSide)}`;
      return [`@@ -${range('+')} +${range('-')} @@`, ...printed.slice(start, end)].join('\n');
    })
    .join('\n');
}
