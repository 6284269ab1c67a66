// What the steps of unwrapping share. They only ever replace characters with spaces, so that positions stay true.

export function blank(text: string): string {
  return ' '.repeat(text.length);
}

/** Blanks what the pattern matches. */
export function blankMatch(line: string, pattern: RegExp): string {
  return line.replace(pattern, blank);
}

export function isBlank(line: string): boolean {
  return line.trim() === '';
}

/** The name of a finder in any language, and its bracket. */
export const FINDER = '(?:[gG]et_?[bB]y_?\\w+|(?:[fF]rame_?)?[lL]ocator)\\(';

/** Whether it is plainly a line of Playwright code. Without that, text that is valid JavaScript is left alone. */
export function startsLikePlaywright(code: string): boolean {
  const start = `^\\s*(?:(?:const|let|var) \\w+ = )?(?:await )?(?:(?:[pP]age|[cC]ontext)\\.\\w+(?:[.(]|$)|(?:[eE]xpect|assertThat|test)\\(|${FINDER})`;
  return new RegExp(start).test(code);
}
