// Reads a person's words, and says how well they name something.
import { editDistance } from '../inspect/diagnosis/similarity';
import { SYNONYMS } from '../inspect/diagnosis/synonyms';
import { perQuery } from '../selectors/cache';
import { wordSet } from '../selectors/dom';

/** A word as typed, or all that stood between quotes. */
export interface Token {
  text: string;
  /** The word in lower case, if it may be grammar. Empty for what was quoted. */
  keyword: string;
}

/** Matches fall in steps, so that the length of a name never decides between two that the words fit alike. */
export const MATCH = { exact: 1, nearly: 0.9, part: 0.75, hint: 0.7, scattered: 0.65, reworded: 0.6, poor: 0.4 };
/** Below this, the planner finds nothing. */
export const GOOD = 0.5;

export const ARTICLES = wordSet('the a an');
const FILLERS = wordSet('the a an my your to for of');
/** A name that has one of these besides the wanted words means something else: "Don't save", "Cancel order". */
const REVERSING = wordSet('no not dont never cancel undo delete remove stop disable reject decline clear forgot');
const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth'.split(' ');

export function tokensOf(words: string): Token[] {
  const parts = words.matchAll(/["“`]([^"”`]+)["”`]|['‘](.+?)['’](?![\p{L}\p{N}])|\S+/gu);
  return [...parts].map(([all, double, single]) => {
    const quoted = double ?? single;
    return { text: quoted ?? all, keyword: quoted ? '' : all.toLowerCase() };
  });
}

export const phraseOf = (tokens: Token[]) => tokens.map(token => token.text).join(' ');

export const withoutArticle = (tokens: Token[]) => tokens.slice(ARTICLES.has(tokens[0]?.keyword ?? '') ? 1 : 0);

/** The index that an ordinal stands for, with -1 for the last. */
export function positionOf(token?: Token): number | undefined {
  const word = token?.keyword ?? '';
  if (word === 'last') return -1;
  const number = Number(/^(\d+)(st|nd|rd|th)$/.exec(word)?.[1] ?? ORDINALS.indexOf(word) + 1);
  return number ? number - 1 : undefined;
}

/** Without case, accents or punctuation. A text with no letters, such as "+", is its own word. */
const wordsOf = perQuery((text: string): string[] => {
  const plain = text
    .slice(0, 300)
    .normalize('NFKD')
    .replace(/[\u0300-\u036f'’]/g, '')
    .replaceAll('&', ' and ');
  const words = plain.toLowerCase().match(/[\p{L}\p{M}]+(?:\+\+|#)?|(?:(?<!\w)[+-])?\p{N}+(?:\.\d+)?/gu);
  return words ?? plain.match(/\S+/g) ?? [];
});

const isNumber = (word: string) => /\d/.test(word);

/** Short words that differ by a letter are different words. */
function isSlip(a: string, b: string): boolean {
  if (a === b) return true;
  if (isNumber(a) || a.length < 3) return false;
  return a === `${b}s` || b === `${a}s` || (a.length > 6 && a[0] === b[0] && editDistance(a, b, 1) === 1);
}

/** With `anySynonym` off, only the ways to say "sign in" and the like count, since "Save" is not "Send". */
export function matcherFor(phrase: string, anySynonym = false): (name: string) => number {
  const wanted = wordsOf(phrase);
  const core = wanted.filter(word => !FILLERS.has(word));
  const spaced = wanted.join(' ');
  const synonyms = SYNONYMS.find(group => group.includes(spaced)) ?? [];
  const isSafeSynonym = anySynonym || synonyms[0]?.startsWith('sign ');
  const hasNumber = wanted.some(isNumber);

  function score(name: string): number {
    const words = wordsOf(name);
    if (!wanted.length || !words.length) return 0;
    const all = words.join(' ');
    if (all === spaced || (!hasNumber && words.join('') === wanted.join(''))) return MATCH.exact;
    const others = words.filter(word => !wanted.includes(word) && !FILLERS.has(word));
    const found = core.filter(word => words.includes(word)).length;

    if (core.length && found === core.length) {
      if (others.some(word => REVERSING.has(word))) return MATCH.poor;
      const at = ` ${all} `.indexOf(` ${spaced} `);
      const isInOrder = words.filter(word => core.includes(word)).join() === core.join();
      // A badge is no part of a name: "Cart 2".
      if (others.length ? !hasNumber && at === 0 && others.every(isNumber) : isInOrder) return MATCH.nearly;
      if (at === 0 || (at > 0 && others.length <= core.length * 3)) return MATCH.part;
      return others.length <= core.length ? MATCH.scattered : MATCH.poor;
    }
    if (words.length === wanted.length && wanted.every((word, at) => isSlip(word, words[at] ?? '')))
      return MATCH.reworded;
    if (synonyms.includes(all)) return isSafeSynonym ? MATCH.reworded : MATCH.poor;
    return (MATCH.poor * found) / (core.length + others.length || 1);
  }
  return perQuery(score);
}
