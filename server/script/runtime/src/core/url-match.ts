// Matches URLs against the globs, regular expressions and predicates that routes and waits take.
import type { Awaited, AwaitedKind } from '../generated';
import { URL } from '../globals/url';
import type { UrlParts } from '../worker-interface';
import { native } from './native';

export type UrlPattern = string | RegExp | ((url: URL) => boolean) | { test(url: string): boolean };

const MAX_DESCRIBED = 50;

function escapeRegExp(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}

function globToRegExp(api: string, glob: string): RegExp {
  const invalid = (reason: string) => new Error(`${api}: Invalid glob pattern ${JSON.stringify(glob)}: ${reason}`);
  let inGroup = false;
  const source = glob.replace(/\\(.)|(?<=\/)\*{2,}\/|\*+|[^\w/]/gs, (token, escaped?: string) => {
    if (escaped) return escapeRegExp(escaped);
    if (token === '*') return '[^/]*';
    // Between slashes, `**` also stands for no folder at all.
    if (token.startsWith('*')) return token.endsWith('/') ? '(?:.+/)?' : '.*';
    if (token === ',' && inGroup) return '|';
    if (token !== '{' && token !== '}') return escapeRegExp(token);
    if (token === '{' && inGroup) throw invalid("nested '{' is not supported");
    if (token === '}' && !inGroup) throw invalid("unmatched '}'");
    inGroup = token === '{';
    return inGroup ? '(?:' : ')';
  });
  if (inGroup) throw invalid("unmatched '{'");
  return new RegExp(`^${source}$`);
}

/** Resolves a glob as a URL, with its wildcards hidden from the URL parser meanwhile. */
function resolveGlob(glob: string, baseURL: string | undefined): string {
  if (glob.startsWith('*') || /^(about|data|chrome|edge|file):/.test(glob)) return glob;
  const hidden: string[] = [];
  const hide = (text: string) => `glob${hidden.push(text) - 1}glob`;
  const [, scheme = '', host = '', rest = ''] = /^(?:([^/]*:)\/\/([^/]*))?(.*)$/s.exec(glob) ?? [];
  const hasWildScheme = /[*{]/.test(scheme);
  const origin =
    scheme && `${hasWildScheme ? 'http:' : scheme}//${/[*{]/.test(host) ? hide(host.toLowerCase()) : host}`;
  const path = rest.replace(/\\.|[*{}]/gs, hide);
  const parts = native.parseUrl((origin + path).toWellFormed(), baseURL);
  if (!parts) return glob;
  const { href } = JSON.parse(parts) as UrlParts;
  const resolved = hasWildScheme ? scheme + href.slice('http:'.length) : href;
  return resolved.replace(/glob(\d+)glob/g, (text, index: string) => hidden[Number(index)] ?? text);
}

/** No pattern, or an empty one, matches every URL. Throws at once if the pattern is invalid. */
export function urlMatcher(
  api: string,
  pattern: UrlPattern | undefined,
  baseURL: string | undefined,
): (url: string) => boolean {
  if (pattern === undefined || pattern === '') return () => true;
  if (typeof pattern === 'string') {
    const expression = globToRegExp(api, resolveGlob(pattern, baseURL));
    return url => expression.test(url);
  }
  if (pattern instanceof RegExp) return url => url.search(pattern) >= 0;
  if (typeof pattern === 'function') return url => URL.canParse(url) && Boolean(pattern(new URL(url)));
  if (typeof pattern?.test === 'function') return url => pattern.test(url);
  throw new Error(`${api}: url parameter should be string, RegExp, URLPattern or function`);
}

export function isSamePattern(a: UrlPattern, b: UrlPattern): boolean {
  return a instanceof RegExp && b instanceof RegExp ? String(a) === String(b) : a === b;
}

/** For a call log. A predicate has no description. */
export function describePattern(pattern: unknown): string | undefined {
  const cut = (text: string) => (text.length > MAX_DESCRIBED ? `${text.slice(0, MAX_DESCRIBED - 1)}…` : text);
  if (typeof pattern === 'string') return `"${cut(pattern)}"`;
  return pattern instanceof RegExp ? `/${cut(pattern.source)}/${pattern.flags}` : undefined;
}

/** For the explanation of a wait that fails. */
export function awaitedBy(kind: AwaitedKind, pattern: unknown): Awaited {
  if (pattern instanceof RegExp) return { kind, pattern: pattern.source, isRegex: true };
  return { kind, pattern: typeof pattern === 'string' ? pattern : undefined, isRegex: false };
}
