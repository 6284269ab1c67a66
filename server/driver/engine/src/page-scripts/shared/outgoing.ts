// Turns a value of the page into the JSON text that the runtime decodes, without the page's own `JSON`.
import { encode, END, OBJECT, type Token } from './codec';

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

export function serialize(value: unknown): string {
  const tokens = encode(value, standInFor);
  let json = '';
  for (let i = 0; i < tokens.length; i++) {
    const token = tokens[i];
    json += (i ? ',' : '') + (typeof token === 'string' ? quote(token) : token);
  }
  return `[${json}]`;
}
