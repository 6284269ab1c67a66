// Splits a selector string at `>>`, and names the engine of each part.

export interface SelectorPart {
  engine: string;
  body: string;
  /** Marked with `*`: its elements are the result, and the later parts only filter them. */
  captures: boolean;
}

function split(selector: string): string[] {
  const parts: string[] = [];
  let start = 0;
  let quote = '';
  for (let index = 0; index < selector.length; index++) {
    const character = selector.charAt(index);
    if (character === '\\') index++;
    else if (quote) quote = character === quote ? '' : quote;
    // A quote in the middle of unquoted text, as in `text=it's`, opens nothing.
    else if ('"\'`'.includes(character)) quote = /^\s*text\s*=./.test(selector.slice(start, index)) ? '' : character;
    else if (selector.startsWith('>>', index)) {
      parts.push(selector.slice(start, index++));
      start = index + 1;
    }
  }
  return [...parts, selector.slice(start)];
}

export function parseSelector(selector: string): SelectorPart[] {
  return split(selector).map(untrimmed => {
    const part = untrimmed.trim();
    const [prefix, star, engine] = /^(?=[^=\s])(\*?)([\w\-+:*]*)\s*=/.exec(part) ?? [];
    if (prefix) return { engine: engine ?? '', body: part.slice(prefix.length), captures: !!star };
    const implied = /^(["'])[^]*\1$/.test(part) ? 'text' : /^(\(*\/\/|\.\.)/.test(part) ? 'xpath' : 'css';
    return { engine: implied, body: part, captures: false };
  });
}
