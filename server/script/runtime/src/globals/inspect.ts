// Prints values for `console.log`, much as Node does.
import { URLSearchParams } from './search-params';
import { URL, URL_PARTS } from './url';

const CUSTOM = Symbol.for('nodejs.util.inspect.custom');
const MAX_DEPTH = 2;
const MAX_ITEMS = 100;
const LINE_WIDTH = 72;
const ESCAPES: Record<string, string> = {
  '\n': '\\n',
  '\t': '\\t',
  '\r': '\\r',
  '\b': '\\b',
  '\f': '\\f',
  '\\': '\\\\',
};

function quote(text: string): string {
  const mark = ["'", '"', '`'].find(candidate => !text.includes(candidate)) ?? "'";
  const escaped = text.replace(
    /[\p{Cc}\\]/gu,
    character => ESCAPES[character] ?? `\\x${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
  );
  return mark + escaped.replaceAll(mark, `\\${mark}`) + mark;
}

function printPrimitive(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'bigint') return `${value}n`;
  return Object.is(value, -0) ? '-0' : String(value);
}

/** The text of an object that has no members to list. */
function printAtom(value: object): string | undefined {
  if (typeof value === 'function') {
    if (String(value).startsWith('class')) return `[class ${value.name || '(anonymous)'}]`;
    return `[${value.constructor.name}${value.name ? `: ${value.name}` : ' (anonymous)'}]`;
  }
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? 'Invalid Date' : value.toISOString();
  if (value instanceof RegExp || value instanceof Error) return String(value);
  if (value instanceof Number || value instanceof String || value instanceof Boolean)
    return `[${value.constructor.name}: ${printPrimitive(value.valueOf())}]`;
  // QuickJS does not tell a promise's state.
  if (value instanceof Promise) return 'Promise {}';
  const custom: unknown = Reflect.get(value, CUSTOM);
  return typeof custom === 'function' ? String(custom.call(value)) : undefined;
}

function printKey(key: string | symbol): string {
  if (typeof key === 'symbol') return `[${key.toString()}]`;
  return /^[a-z_]\w*$/i.test(key) ? key : quote(key);
}

function printFields(value: object, print: (item: unknown) => string): string[] {
  if (value instanceof URL) return URL_PARTS.map(part => `${part}: ${print(value[part])}`);
  return Reflect.ownKeys(value).flatMap(key => {
    const field = Object.getOwnPropertyDescriptor(value, key);
    if (!field?.enumerable) return [];
    const accessors = [field.get && 'Getter', field.set && 'Setter'].filter(Boolean).join('/');
    return `${printKey(key)}: ${accessors ? `[${accessors}]` : print(field.value)}`;
  });
}

function printItems<T>(items: Iterable<T>, count: number, print: (item: T) => string): string[] {
  const shown = [];
  for (const item of items) if (shown.push(print(item)) === MAX_ITEMS) break;
  const hidden = count - shown.length;
  return hidden > 0 ? [...shown, `... ${hidden} more item${hidden > 1 ? 's' : ''}`] : shown;
}

/** On one line if it fits. If not, a member to a line, except that a long list of short items fills its lines. */
function layOut(open: string, members: string[], close: string): string {
  if (!members.length) return open + close;
  const line = `${open} ${members.join(', ')} ${close}`;
  if (line.length <= LINE_WIDTH && !line.includes('\n')) return line;
  const isDense = close === ']' && members.length > 6 && members.every(member => member.length < 20);
  const lines: string[] = [];
  for (const member of members) {
    const joined = `${lines.at(-1)}, ${member}`;
    if (isDense && lines.length && joined.length <= LINE_WIDTH) lines[lines.length - 1] = joined;
    else lines.push(member);
  }
  return `${open}\n  ${lines.join(',\n').replaceAll('\n', '\n  ')}\n${close}`;
}

function printValue(value: unknown, ancestors: object[], maxDepth: number): string {
  if ((typeof value !== 'object' && typeof value !== 'function') || value === null) return printPrimitive(value);
  if (ancestors.includes(value)) return '[Circular]';
  const atom = printAtom(value);
  if (atom !== undefined) return atom;

  const className: string = Object.getPrototypeOf(value)?.constructor?.name ?? '[Object: null prototype]';
  if (ancestors.length > maxDepth) return `[${className}]`;
  const print = (item: unknown) => printValue(item, [...ancestors, value], maxDepth);
  const printPair = ([key, item]: [unknown, unknown]) => `${print(key)} => ${print(item)}`;
  if (Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value)) {
    const items = value as unknown[];
    const open = className === 'Array' ? '[' : `${className}(${items.length}) [`;
    return layOut(open, printItems(items, items.length, print), ']');
  }
  if (value instanceof Set) return layOut(`${className}(${value.size}) {`, printItems(value, value.size, print), '}');
  if (value instanceof Map)
    return layOut(`${className}(${value.size}) {`, printItems(value, value.size, printPair), '}');
  if (value instanceof URLSearchParams) return layOut(`${className} {`, printItems(value, value.size, printPair), '}');
  return layOut(className === 'Object' ? '{' : `${className} {`, printFields(value, print), '}');
}

export function inspect(value: unknown, maxDepth = MAX_DEPTH): string {
  return printValue(value, [], maxDepth);
}

function printArgument(value: unknown): string {
  return typeof value === 'string' ? value : inspect(value);
}

const PLACEHOLDERS: Record<string, (value: unknown) => string> = {
  s: printArgument,
  d: value => printPrimitive(typeof value === 'bigint' ? value : Number(value)),
  i: value => printPrimitive(typeof value === 'bigint' ? value : parseInt(String(value))),
  f: value => printPrimitive(parseFloat(String(value))),
  j: value => JSON.stringify(value),
  o: value => inspect(value, 4),
  O: value => inspect(value),
  c: () => '',
};

/** The arguments of `console.log` as one text, with `%s` and its kin filled in. */
export function formatLog(args: readonly unknown[]): string {
  const [first, ...rest] = args;
  if (typeof first !== 'string' || !rest.length) return args.map(printArgument).join(' ');
  const text = first.replace(/%(.)/g, (placeholder, letter: string) => {
    if (letter === '%') return '%';
    const fill = PLACEHOLDERS[letter];
    return fill && rest.length ? fill(rest.shift()) : placeholder;
  });
  return [text, ...rest.map(printArgument)].join(' ');
}
