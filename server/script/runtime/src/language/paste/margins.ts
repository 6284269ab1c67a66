// Removes what stands in front of code: the prompts of a shell, and the line numbers of a code frame.
import { blank, blankMatch, isBlank, startsLikePlaywright } from './lines';

const FIRST_PROMPT = /^\s*(?:>>>|>|\$|In \[\d+\]:)(?= )/;
const PROMPT = /^\s*(?:>>>|>|\$|In \[\d+\]:|\.\.\.:?)(?=\s|$)/;
const OUTPUT = /^\s*(?:['"\d[{<]|(?:true|false|null|undefined)\s*$|Out\[)/;
const GUTTER = /^\s*(?:> *)?\d+ ?\|(?=\s|$)/;
const MARKED = /^\s*> *\d+ ?\|/;
/** How many lines a statement may reach from the marked one. */
const REACH = 6;

/** The ways to read it, likeliest first, or none if it has no prompts. */
export function withoutPrompts(lines: string[]): string[][] {
  const first = lines.find(line => !isBlank(line)) ?? '';
  if (!FIRST_PROMPT.test(first)) return [];
  // Python's prompt is on every line of code.
  const isOutput = (line: string) => !PROMPT.test(line) && (first.includes('>>>') || OUTPUT.test(line));
  const code = lines.map(line => blankMatch(line, PROMPT));
  return [code.map((line, place) => (isOutput(lines[place] ?? '') ? blank(line) : line)), code];
}

/** A frame is cut out of a file, so if it does not parse whole, the statement at its `>` is tried alone. */
export function withoutGutters(lines: string[], isJavaScript: boolean): string[][] {
  const marked = lines.findIndex(line => MARKED.test(line));
  const filled = lines.filter(line => !isBlank(line));
  const isFrame = isJavaScript
    ? filled.every(line => GUTTER.test(line) && startsLikePlaywright(blankMatch(line, GUTTER)))
    : marked >= 0 || GUTTER.test(filled[0] ?? '');
  if (!isFrame) return [];
  const code = lines.map(line => (GUTTER.test(line) ? blankMatch(line, GUTTER) : blank(line)));
  const readings = [code];
  const continues = (from: number) => /^\s*\./.test(code.slice(from, from + 2).find(line => !isBlank(line)) ?? '');
  for (let size = 0; size <= REACH && marked >= 0; size++) {
    for (let from = marked; from >= Math.max(0, marked - size); from--) {
      if (continues(from) || continues(from + size + 1)) continue;
      readings.push(code.map((line, place) => (place >= from && place <= from + size ? line : blank(line))));
    }
  }
  return readings;
}
