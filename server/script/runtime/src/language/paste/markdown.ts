// Takes code out of Markdown's fences and backticks.
import { tokenize } from '../syntax/tokens';
import { blank, blankMatch, isBlank, startsLikePlaywright } from './lines';

const FENCE = /^(\s*)(`{3,}|~{3,})([^`]*)$/;
const NOT_CODE = /^(html|xml|css|json|ya?ml|bash|sh|shell|batch|powershell|txt|text|ini|toml)\b/;
const INLINE = /^(\s*(?:[-*] |\d+\. )?`{1,3}(?:(?:js|ts|python|java|csharp) )?)([^`]+)(`{1,3}[.,]?\s*)$/;

interface Fenced {
  info: string;
  lines: number[];
}

function fencedBlocks(lines: string[]): Fenced[] {
  const blocks: Fenced[] = [];
  let open: Fenced | undefined;
  for (const [place, line] of lines.entries()) {
    const info = FENCE.exec(line)?.[3]?.trim();
    if (info === undefined) open?.lines.push(place);
    else if (open) open = undefined;
    else blocks.push((open = { info, lines: [] }));
  }
  return blocks.filter(block => block.lines.some(place => !isBlank(lines[place] ?? '')));
}

/** Of several blocks, it keeps those in the language of the first that is code, since the others show it again. */
export function unfence(lines: string[]): string[] {
  const first = lines.findIndex(line => FENCE.test(line));
  if (first < 0) return lines;
  const offset = lines.slice(0, first).reduce((sum, line) => sum + line.length + 1, lines[first]?.search(/\S/) ?? 0);
  const isInStringOrComment = !tokenize(lines.join('\n'), 'unknown').some(token => token.start === offset);
  if (isInStringOrComment) return lines;

  const blocks = fencedBlocks(lines);
  const chosen = blocks.find(block => !NOT_CODE.test(block.info)) ?? blocks[0];
  // Only a closing fence was copied along.
  if (!chosen) return lines.map(line => blankMatch(line, FENCE));
  const languageOf = (block: Fenced) => block.info.replace(/\s\w+=.*/, '');
  const kept = new Set(blocks.flatMap(block => (languageOf(block) === languageOf(chosen) ? block.lines : [])));
  return lines.map((line, place) => (kept.has(place) ? line : blank(line)));
}

/** Only if every line is in backticks. */
export function untick(lines: string[]): string[] {
  const matches = lines.map(line => (isBlank(line) ? ['', '', line, ''] : INLINE.exec(line)));
  const isCode = (code = '') => isBlank(code) || (startsLikePlaywright(code) && !code.includes('${'));
  if (!matches.every(match => match && isCode(match[2]))) return lines;
  return matches.map(match => blank(match?.[1] ?? '') + match?.[2] + blank(match?.[3] ?? ''));
}
