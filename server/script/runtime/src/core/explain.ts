// Words a thrown value for the user, adding what QuickJS's terse errors leave out.
import { inspect } from '../globals/inspect';
import { lastMiss } from './api-object';

const PAGE_GLOBALS = new Set(
  'document window location navigator localStorage sessionStorage history alert getComputedStyle'.split(' '),
);

const NODE_GLOBALS = new Set(
  `BroadcastChannel CustomEvent Event EventTarget Headers MessageChannel ReadableStream Request Response TransformStream
  WebAssembly WritableStream`.split(/\s+/),
);

/** A swap of neighbours, the commonest slip, counts as one edit. */
function editDistance(from: string, to: string): number {
  let twoAbove: number[] = [];
  let above = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let row = 1; row <= from.length; row++) {
    const current = [row];
    for (let column = 1; column <= to.length; column++) {
      const replace = (above[column - 1] ?? 0) + (from[row - 1] === to[column - 1] ? 0 : 1);
      const isSwap = from[row - 1] === to[column - 2] && from[row - 2] === to[column - 1];
      const swap = isSwap ? (twoAbove[column - 2] ?? Infinity) + 1 : Infinity;
      current.push(Math.min(replace, swap, (above[column] ?? 0) + 1, (current[column - 1] ?? 0) + 1));
    }
    [twoAbove, above] = [above, current];
  }
  return above[to.length] ?? 0;
}

function didYouMean(typed: string, names: string[]): string {
  const plain = (name: string) => name.toLowerCase().replaceAll('_', '');
  let best: string | undefined;
  let bestDistance = typed.length < 4 ? 1 : Math.min(4, Math.floor(typed.length / 4) + 2);
  for (const name of names) {
    if (name === typed || name.startsWith('_') || Math.abs(name.length - typed.length) > 4) continue;
    const distance = editDistance(plain(typed), plain(name));
    if (distance < bestDistance) [best, bestDistance] = [name, distance];
  }
  return best ? ` Did you mean ${best}?` : '';
}

function membersOf(object: object): string[] {
  const names = [];
  for (let link = object; link && link !== Object.prototype; link = Object.getPrototypeOf(link)) {
    names.push(...Object.getOwnPropertyNames(link));
  }
  return names.filter(name => name !== 'constructor');
}

function explainTypeError(message: string): string {
  const { object, name } = lastMiss;
  const isCall = message === 'not a function';
  if (!object || !name || !(isCall || /^cannot read property .* of undefined$/.test(message))) return message;
  const isPromise = object instanceof Promise;
  const member = `${isPromise ? 'promise' : object._api}.${name}`;
  const advice = isPromise ? ` Did you forget await, as in (await …).${name}?` : didYouMean(name, membersOf(object));
  return isCall ? `${member} is not a function.${advice}` : `${message}: ${member} does not exist.${advice}`;
}

function explainReferenceError(message: string): string {
  const name = /^'?([^\s']+)'? is not defined$/.exec(message)?.[1];
  if (!name) return message;
  if (PAGE_GLOBALS.has(name)) {
    return `${message}. Snippets run outside the page, as tests do. To run code in it, use page.evaluate(() => ${name}…).`;
  }
  if (NODE_GLOBALS.has(name)) return `${message}. Node has it, but Footlight runs code in a sandbox without Node.`;
  if (name === 'fetch') return `${message}. Use page.request.fetch(url), or fetch inside page.evaluate().`;
  const advice = didYouMean(name, Object.getOwnPropertyNames(globalThis));
  return advice ? `${message}.${advice}` : message;
}

const explanations = new WeakMap<object, string>();

/** Call it soon after the throw, while `lastMiss` still fits. Later calls give the same text. */
export function explain(error: unknown): string {
  if (typeof error !== 'object' || error === null) return describe(error);
  const text = (error instanceof TypeError && explanations.get(error)) || describe(error);
  explanations.set(error, text);
  return text;
}

function describe(error: unknown): string {
  try {
    if (!(error instanceof Error)) return typeof error === 'string' ? error : inspect(error);
    const message = String(error.message);
    if (error instanceof TypeError) return `TypeError: ${explainTypeError(message)}`;
    if (error instanceof ReferenceError) return `ReferenceError: ${explainReferenceError(message)}`;
    // Playwright's own messages start with the call, and need no class name before them.
    const isPlain = ['Error', 'TimeoutError', 'AbortError'].includes(error.name) || 'matcherResult' in error;
    return isPlain && message ? message : String(error);
  } catch {
    return 'The snippet threw a value that cannot be printed.';
  }
}
