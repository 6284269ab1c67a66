// Turns the globs and regular expressions of `testMatch` and `testIgnore` into patterns for the host.
import { notSupported } from '../../core/errors';
import type { Pattern } from '../contract';

const TOKEN = /\\.|\*\*\/|\*+(?!\()|[@?+*!]\(|\[[!^]?[^\]/]+\]|./gs;

function literal(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}

function fromGlob(glob: string): Pattern {
  /** For each open group: the characters that part and close it, and what it ends with in the pattern. */
  const groups: { separator: string; closer: string; ending: string }[] = [];
  const source = glob.replace(/^\.?\//, '').replace(TOKEN, token => {
    const group = groups.at(-1);
    if (token === '!(') throw notSupported(`"!(…)" in the glob "${glob}"`, 'Use testIgnore.');
    if (token === '{' || /^[@?+*]\($/.test(token)) {
      const ending = `)${/[?+*]/.exec(token) ?? ''}`;
      groups.push(token === '{' ? { separator: ',', closer: '}', ending } : { separator: '|', closer: ')', ending });
      return '(?:';
    }
    if (token === group?.separator) return '|';
    if (token === group?.closer) return groups.pop()?.ending ?? '';
    if (token === '**/') return '(?:.*/)?';
    if (token.startsWith('*')) return token === '*' ? '[^/]*' : '.*';
    if (token === '?') return '[^/]';
    if (token.length > 2 && token.startsWith('[')) return token.replace(/^\[!/, '[^');
    return literal(token.replace(/^\\(?=.)/, ''));
  });
  if (groups.length > 0) throw new Error(`The glob "${glob}" has a group that is not closed.`);
  return `/(?:^|/)${source}$/i`;
}

export function toPatterns(given: unknown, path: string): Pattern[] {
  return [given].flat().map(pattern => {
    if (pattern instanceof RegExp) return `/${pattern.source}/${pattern.flags}`;
    if (typeof pattern === 'string') return fromGlob(pattern);
    throw new Error(`${path} must be a string, a RegExp or a list of them`);
  });
}
