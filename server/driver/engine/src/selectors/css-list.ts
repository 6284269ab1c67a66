// Reads just enough of a plain CSS selector list to tell which of its selectors are worth a search.

/** The selectors of a list. One with a string, an escape or a comment in it is left whole. */
export function splitList(css: string): string[] {
  if (!css.includes(',') || /["'\\/]/.test(css)) return [css];
  const selectors: string[] = [];
  let start = 0;
  let depth = 0;
  for (const { 0: mark, index } of css.matchAll(/[(),]/g)) {
    if (mark !== ',') depth += mark === '(' ? 1 : -1;
    else if (depth === 0) {
      selectors.push(css.slice(start, index).trim());
      start = index + 1;
    }
  }
  return [...selectors, css.slice(start).trim()];
}

/** A tag or an attribute, in lower case, without which nothing in a tree can match the selector. */
export function requiredName(selector: string): string | undefined {
  // What could not be split may still be a list.
  if (selector.includes(',') && /["'\\/]/.test(selector)) return undefined;
  return /^\[?([a-z][\w-]*)(?=$|[\s.#:>[\]=*~^$])/i.exec(selector)?.[1]?.toLowerCase();
}
