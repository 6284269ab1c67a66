// Turns a value of the page into the text that the runtime decodes, without the page's own `JSON`.
import { encode, END, LONG_TEXT, OBJECT, type Token } from './codec';

/** Escaping one this long, and reading it back, costs more than a place of its own. */
const LONG = 1000;

function standInFor(value: unknown, key: string | number | undefined): Token[] | undefined {
  if (key === 'toJSON' && typeof value === 'function') return [OBJECT, END];
  // A worker has none of these.
  if (typeof value !== 'object' || typeof Window !== 'function') return undefined;
  if (value instanceof Window) return ['ref: <Window>'];
  if (value instanceof Document) return ['ref: <Document>'];
  return value instanceof Node ? ['ref: <Node>'] : undefined;
}

/** Every surrogate is escaped, because half a pair would not survive the way out. */
function quote(text: string): string {
  let quoted = '"';
  let start = 0;
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    if (unit > 31 && unit !== 34 && unit !== 92 && (unit < 0xd800 || unit > 0xdfff)) continue;
    quoted += `${text.slice(start, i)}\\u${(0x10000 + unit).toString(16).slice(1)}`;
    start = i + 1;
  }
  return `${quoted}${text.slice(start)}"`;
}

function isWellFormed(text: string): boolean {
  let wantsLow = false;
  for (let i = 0; i < text.length; i++) {
    const half = text.charCodeAt(i) & 0xfc00;
    if (wantsLow !== (half === 0xdc00)) return false;
    wantsLow = half === 0xd800;
  }
  return !wantsLow;
}

export function serialize(root: unknown): string {
  let longTexts = '';
  const tokens = encode(root, (value, key) => {
    if (typeof value !== 'string' || value.length < LONG || !isWellFormed(value)) return standInFor(value, key);
    longTexts += value;
    return [LONG_TEXT, `${value.length}`];
  });
  let json = '';
  for (let i = 0; i < tokens.length; i++) {
    const token = tokens[i];
    json += (i ? ',' : '') + (typeof token === 'string' ? quote(token) : token);
  }
  return `[${json}]\n${longTexts}`;
}
