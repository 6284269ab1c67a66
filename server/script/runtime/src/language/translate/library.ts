// Translates the few functions and constants of the standard libraries and test frameworks that Playwright code uses.
import { plainName } from '../api/members';
import { at, type Expression, type Node } from '../syntax/tree';
import { translateAssertionCall } from './assertions';
import {
  array,
  awaited,
  binary,
  call,
  constant,
  index,
  member,
  object,
  path,
  refusal,
  text,
  unary,
  unawaited,
} from './build';
import { translateRegex } from './objects';
import type { Scope } from './scope';
import { translateAll } from './values';

const ENUMS =
  /^(AriaRole|MouseButton|KeyboardModifier|(Load|WaitUntil|WaitForSelector|Element)State|ColorScheme|ReducedMotion|ForcedColors|Contrast|Media|Screenshot(Type|Animations|Caret|Scale)|SameSiteAttribute|ServiceWorkerPolicy|UnrouteBehavior|AriaSnapshotMode|ScrollMode)$/;
/** The values that are not simply in lower case. */
const SPELLINGS = [
  'no-preference',
  'ignoreErrors',
  'Alt',
  'Control',
  'ControlOrMeta',
  'Meta',
  'Shift',
  'Strict',
  'Lax',
];

export function isEnum(name: string): boolean {
  return ENUMS.test(name);
}

export function translateLibraryName(name: string, node: Expression): Expression | undefined {
  if (name === 'os.environ') return path(node, 'process.env');
  if (name === 'DateTime.Now') return at(node, { kind: 'new', type: 'Date', args: [] });
  if (name === 'ViewportSize.NoViewport') return constant(node, null);
  const [value = '', owner = ''] = name.split('.').reverse();
  if (!isEnum(owner)) return undefined;
  const plain = plainName(value);
  if (plain === 'null') return constant(node, null);
  if (plain === 'none' && owner === 'SameSiteAttribute') return text(node, 'None');
  return text(node, SPELLINGS.find(each => plainName(each.replace('-', '')) === plain) ?? plain);
}

/** Gets the translated arguments, of which there is at least one. */
type Rewrite = (node: Expression, first: Expression, rest: Expression[], scope: Scope) => Expression;

const callTo =
  (name: string): Rewrite =>
  (node, first, rest) =>
    call(node, name, first, ...rest);

function sleep(node: Expression, milliseconds: Expression): Expression {
  return awaited(call(node, 'page.waitForTimeout', milliseconds));
}

/** JavaScript counts months from 0, and stops at milliseconds. */
export function localDate(node: Expression, [year, month, ...rest]: Expression[]): Expression {
  if (!year || !month || rest.length > 4) throw refusal('This date', node.start);
  const monthIndex =
    month.kind === 'constant'
      ? constant(month, Number(month.value) - 1)
      : binary(month, month, '-', constant(month, 1));
  return at(node, { kind: 'new', type: 'Date', args: [year, monthIndex, ...rest] });
}

function joinPath(node: Expression, first: Expression, rest: Expression[]): Expression {
  return rest.reduce((joined, next) => {
    if (joined.kind === 'string' && next.kind === 'string') return text(node, `${joined.value}/${next.value}`);
    return at(node, {
      kind: 'template',
      parts: [...(joined.kind === 'template' ? joined.parts : [joined]), '/', next],
    });
  }, first);
}

/** Each key lists the names that share the rewrite. */
const FUNCTIONS = (): Record<string, Rewrite> => ({
  len: (node, value, _, scope) =>
    member(node, scope.typeOf(value) === 'Record' ? call(node, 'Object.keys', value) : value, 'length'),
  'str String.valueOf': callTo('String'),
  'int int.Parse Integer.parseInt': callTo('parseInt'),
  'float double.Parse Double.parseDouble': callTo('Number'),
  'abs Math.abs Math.Abs': callTo('Math.abs'),
  'min Math.min Math.Min': (node, first, rest) =>
    call(node, 'Math.min', rest[0] ? first : unary(node, '...', first), ...rest),
  'max Math.max Math.Max': (node, first, rest) =>
    call(node, 'Math.max', rest[0] ? first : unary(node, '...', first), ...rest),
  list: (node, value) => array(node, [unary(node, '...', value)]),
  'json.dumps JsonSerializer.Serialize': (node, value) => call(node, 'JSON.stringify', value),
  'json.loads': callTo('JSON.parse'),
  're.escape Regex.Escape': (node, value) =>
    value.kind === 'string'
      ? text(node, value.value.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
      : call(node, 'RegExp.escape', value),
  'time.sleep asyncio.sleep': (node, seconds) =>
    seconds.kind === 'constant'
      ? sleep(node, constant(node, Math.round(Number(seconds.value) * 1000)))
      : sleep(node, binary(node, seconds, '*', constant(node, 1000))),
  'Thread.sleep Thread.Sleep Task.Delay': sleep,
  'asyncio.run': (_, value) => value,
  'asyncio.gather Task.WhenAll': (node, first, rest) =>
    awaited(call(node, 'Promise.all', array(node, [first, ...rest].map(unawaited)))),
  'os.getenv os.environ.get System.getenv Environment.GetEnvironmentVariable': (node, name, [fallback]) => {
    const value = index(node, path(node, 'process.env'), name);
    return fallback ? binary(node, value, '??', fallback) : value;
  },
  'Path pathlib.Path os.path.join Paths.get Path.of Path.Combine': joinPath,
  'Arrays.asList asList List.of Collections.singletonList': (node, first, rest) => array(node, [first, ...rest]),
  'Map.of Collections.singletonMap': (node, first, rest) =>
    object(
      node,
      rest.flatMap((value, place) => (place % 2 ? [] : [{ key: rest[place - 1] ?? first, value }])),
    ),
  'bytes Encoding.UTF8.GetBytes': callTo('Buffer.from'),
  'datetime datetime.datetime': (node, year, rest) => localDate(node, [year, ...rest]),
  'Exception ValueError RuntimeError AssertionError': (node, message) =>
    at(node, { kind: 'new', type: 'Error', args: [message] }),
  'expect Expect Assertions.Expect assertThat PlaywrightAssertions.assertThat': callTo('expect'),
  'expect.soft': callTo('expect.soft'),
});

let rewrites: Map<string, Rewrite> | undefined;

export function translateLibraryCall(dotted: string, node: Node<'call'>, scope: Scope): Expression | undefined {
  const name = dotted.replace(/^Microsoft\.Playwright\./, '');
  if (/^(a?sync_playwright|Playwright\.(create|CreateAsync))$/.test(name))
    return call(node, 'require', text(node, 'playwright'));
  if (/^(datetime\.)?datetime\.now$/.test(name)) return at(node, { kind: 'new', type: 'Date', args: [] });
  if (name === 'RequestOptions.create') return object(node, []);
  if (/^(re|Pattern)\.compile$/.test(name)) {
    return translateRegex(node, [...node.args, ...(node.named ?? []).map(each => each.value)], scope);
  }
  const assertion = translateAssertionCall(name, node, scope);
  if (assertion) return assertion;

  const isPrint = /^(print|System\.(out|err)\.print(ln)?|Console\.(Error\.)?Write(Line)?)$/.test(name);
  rewrites ??= new Map(
    Object.entries(FUNCTIONS()).flatMap(([names, rewrite]) => names.split(' ').map(each => [each, rewrite])),
  );
  const rewrite = rewrites.get(name);
  if (!rewrite && !isPrint) return undefined;
  const [named] = node.named ?? [];
  if (named) throw refusal(`A named argument of \`${name}\``, (named.key ?? named.value).start);
  const args = translateAll(node.args, scope);
  if (isPrint && name !== 'print' && args.length > 1) throw refusal(`\`${name}\` with a format`, node.start);
  if (!rewrite) return call(node, 'console.log', ...args);
  const [first, ...rest] = args;
  if (!first) throw refusal(`\`${name}\` without an argument`, node.start);
  return rewrite(node, first, rest, scope);
}
