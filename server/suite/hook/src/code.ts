// Writes a message of Playwright's protocol as the JavaScript that would send it.

import { inspect } from 'node:util';
import type { Code } from './generated';
import type { Params } from './internals';

/** The protocol's methods that have another name in the API. */
const API_NAMES: Record<string, string> = {
  dragAndDrop: 'dragTo',
  evalOnSelector: 'evaluate',
  evalOnSelectorAll: 'evaluateAll',
  evaluateExpression: 'evaluate',
  evaluateExpressionHandle: 'evaluateHandle',
  keyboardDown: 'keyboard.down',
  keyboardInsertText: 'keyboard.insertText',
  keyboardPress: 'keyboard.press',
  keyboardType: 'keyboard.type',
  keyboardUp: 'keyboard.up',
  mouseClick: 'mouse.click',
  mouseDown: 'mouse.down',
  mouseMove: 'mouse.move',
  mouseUp: 'mouse.up',
  mouseWheel: 'mouse.wheel',
  queryCount: 'count',
  querySelector: 'elementHandle',
  querySelectorAll: 'elementHandles',
  setNetworkInterceptionPatterns: 'route',
  touchscreenTap: 'touchscreen.tap',
  type: 'pressSequentially',
  waitForSelector: 'waitFor',
};

const MATCHERS: Record<string, [name: string, options?: Params]> = {
  'to.be.detached': ['toBeAttached', { attached: false }],
  'to.be.readonly': ['toBeEditable', { editable: false }],
  'to.be.unchecked': ['toBeChecked', { checked: false }],
  'to.have.attribute.value': ['toHaveAttribute'],
  'to.have.css': ['toHaveCSS'],
  'to.have.property': ['toHaveJSProperty'],
  'to.have.url': ['toHaveURL'],
  'to.match.aria': ['toMatchAriaSnapshot'],
};

const RECEIVERS: Record<string, string> = {
  APIRequestContext: 'page.request',
  Browser: 'browser',
  BrowserContext: 'context',
  BrowserType: 'chromium',
  ElementHandle: 'element',
};

/** The parameters that are arguments of their own, in their order. */
const POSITIONAL = 'url html name type key text value x y deltaX deltaY waitTimeout viewportSize localPaths'.split(' ');
/** These the client adds, or they cannot be written as code. */
const UNWRITTEN = new Set(
  `arg elements eventInit expression isFunction omitReturnValue options payloads selector source strict target
  timeout`.split(/\s+/),
);

/** Printed as it is. */
class Source {
  constructor(readonly text: string) {}

  [inspect.custom](): string {
    return this.text;
  }
}

export function literal(value: unknown): string {
  if (typeof value === 'function') return String(value);
  return inspect(value, {
    breakLength: Infinity,
    compact: true,
    depth: 6,
    maxArrayLength: null,
    maxStringLength: null,
  });
}

/** Undoes the protocol's encoding of a JavaScript value. */
export function decode(encoded: unknown): unknown {
  const { n, b, s, v, a, o, r } = Object(encoded) as Params;
  if (Array.isArray(a)) return a.map(decode);
  if (Array.isArray(o)) return Object.fromEntries(o.map(field => [field.k, decode(field.v)]));
  if (r) return new RegExp(Object(r).p, Object(r).f);
  return n ?? b ?? s ?? (v === 'null' ? null : undefined);
}

export const argumentOf = (encoded: unknown) => decode(Object(encoded).value);

function printArguments(positional: unknown[], options: Params): string {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return [...positional, ...(given.length > 0 ? [Object.fromEntries(given)] : [])].map(literal).join(', ');
}

export interface ExpectedText {
  string?: string;
  regexSource?: string;
  regexFlags?: string;
  matchSubstring?: boolean;
  ignoreCase?: boolean;
}

interface Matcher {
  name: string;
  isList: boolean;
  expected: unknown;
  printedArguments: string;
}

export function matcherOf(params: Params): Matcher {
  const expression = String(params.expression);
  const texts = params.expectedText as ExpectedText[] | undefined;
  const plain = expression.replace(/\.array$/, '');
  const camelCase = plain.replace(/\.(\w)/g, (_, letter: string) => letter.toUpperCase());
  const [usualName, fixedOptions] = MATCHERS[plain] ?? [camelCase];
  const name = usualName === 'toHaveText' && texts?.[0]?.matchSubstring ? 'toContainText' : usualName;
  const values = texts?.map(text => text.string ?? new RegExp(text.regexSource ?? '', text.regexFlags));
  const isList = plain !== expression || name === 'toHaveValues';
  const value = argumentOf(params.expectedValue);
  const expected = (isList ? values : values?.[0]) ?? (name === 'toHaveCount' ? params.expectedNumber : value);
  // The options of `toBeChecked` come as its value.
  const isPlainCheck = name === 'toBeChecked' && Object(value).checked !== false && !Object(value).indeterminate;
  const positional = [params.expressionArg, isPlainCheck ? undefined : expected].filter(each => each !== undefined);
  const options = {
    ...fixedOptions,
    ignoreCase: texts?.[0]?.ignoreCase,
    useInnerText: params.useInnerText || undefined,
    ratio: name === 'toBeInViewport' ? params.expectedNumber : undefined,
  };
  return { name, isList, expected, printedArguments: printArguments(positional, options) };
}

/** A page's own assertions have no selector, or in older versions that of the document. */
export function selectorOf(params: Params): string | undefined {
  if (params.expression === 'to.have.title' || params.expression === 'to.have.url') return undefined;
  const selector = params.selector ?? (params.target === undefined ? undefined : params.source);
  return typeof selector === 'string' ? selector : undefined;
}

function positionalOf(method: string, params: Params): unknown[] {
  if (typeof params.expression === 'string') {
    const source = params.isFunction ? new Source(params.expression) : params.expression;
    return [source, argumentOf(params.arg)].filter(each => each !== undefined);
  }
  if (method === 'selectOption') {
    const options = ((params.options ?? []) as Params[]).map(option => option.valueOrLabel ?? option);
    return [options.length === 1 ? options[0] : options];
  }
  if (method === 'waitForTimeout') return [params.waitTimeout ?? params.timeout];
  return POSITIONAL.map(name => params[name]).filter(each => each !== undefined);
}

/** The protocol has some parameters of a request in a form of its own. */
function fetchOptions({ method, headers, jsonData, formData, params, postData }: Params): Params {
  const asObject = (pairs: unknown) =>
    Array.isArray(pairs) ? Object.fromEntries(pairs.map(({ name, value }) => [name, value])) : undefined;
  const data = typeof jsonData === 'string' ? new Source(jsonData) : Buffer.isBuffer(postData) && String(postData);
  return {
    method,
    params: asObject(params),
    headers: asObject(headers),
    form: asObject(formData),
    data: data || undefined,
  };
}

export function codeOf(type: string, method: string, params: Params): { method: string; code: Code } {
  const selector = selectorOf(params);
  const subject = selector === undefined ? (RECEIVERS[type] ?? 'page') : { selector };
  if (method === 'expect') {
    const { name, printedArguments } = matcherOf(params);
    return {
      method: name,
      code: ['await expect(', subject, `)${params.isNot ? '.not' : ''}.${name}(${printedArguments});`],
    };
  }
  const name = API_NAMES[method] ?? method;
  if (method === 'dragAndDrop') {
    return { method: name, code: ['await ', subject, '.dragTo(', { selector: String(params.target) }, ');'] };
  }
  // Their parameters are the whole set-up, with its credentials, and not what the test has written.
  const isSetUp = type === 'Browser' || type === 'BrowserType' || name === 'route';
  const isOption = ([key]: [string, unknown]) => !isSetUp && !UNWRITTEN.has(key) && !POSITIONAL.includes(key);
  const options =
    method === 'fetch' ? fetchOptions(params) : Object.fromEntries(Object.entries(params).filter(isOption));
  if (method === 'goto' && options.waitUntil === 'load') delete options.waitUntil;
  return {
    method: name,
    code: ['await ', subject, `.${name}(${printArguments(positionalOf(method, params), options)});`],
  };
}
