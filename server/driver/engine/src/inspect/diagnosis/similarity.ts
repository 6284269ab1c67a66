// How likely it is that someone who wrote one text meant another.
import { SYNONYMS } from './synonyms';

export type Difference = 'none' | 'case' | 'space' | 'punctuation' | 'longer' | 'wording';

export interface Likeness {
  /** From 0 to 1. */
  score: number;
  difference: Difference;
}

/** Below this, two texts have nothing to do with each other. */
export const RELATED = 0.42;
/** No more of a text than this is compared. */
const LONGEST = 300;

/** Insertions, deletions, substitutions and swaps of neighbours. Past `limit` it gives up and says `Infinity`. */
export function editDistance(a: string, b: string, limit: number): number {
  if (Math.abs(a.length - b.length) > limit) return Infinity;
  let older: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    let least = i;
    for (let j = 1; j <= b.length; j++) {
      const replaced = (previous[j - 1] as number) + (a[i - 1] === b[j - 1] ? 0 : 1);
      let cost = Math.min((previous[j] as number) + 1, (row[j - 1] as number) + 1, replaced);
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        cost = Math.min(cost, (older[j - 2] as number) + 1);
      }
      row.push(cost);
      least = Math.min(least, cost);
    }
    if (least > limit) return Infinity;
    [older, previous] = [previous, row];
  }
  const distance = previous[b.length] as number;
  return distance > limit ? Infinity : distance;
}

/** In lower case and without accents. `saveButton` and `save-button` have the same words. */
export function wordsOf(text: string): string[] {
  const plain = /[^ -~]/.test(text) ? text.normalize('NFKD').replace(/\p{M}/gu, '') : text;
  const spaced = plain.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replaceAll('&', ' and ');
  return spaced.toLowerCase().match(/\p{L}+|\p{N}+/gu) ?? [];
}

const typosAllowed = (length: number) => (length < 3 ? 0 : length < 7 ? 1 : length < 14 ? 2 : 3);

function wordLikeness(a: string, b: string): number {
  if (a === b) return 1;
  if (/\d/.test(a) || /\d/.test(b)) return 0;
  const [shorter, longer] = a.length < b.length ? [a, b] : [b, a];
  const distance = editDistance(a, b, Math.min(2, typosAllowed(longer.length)));
  if (distance < Infinity) return 1 - distance / (longer.length + 1);
  return shorter.length >= 3 && longer.startsWith(shorter) ? 0.5 + (0.4 * shorter.length) / longer.length : 0;
}

/** Long words and numbers say more than "a" and "to". */
const weightOf = (word: string) => (/\d/.test(word) ? 4 : Math.min(word.length, 6));
const totalWeight = (words: string[]) => words.reduce((sum, word) => sum + weightOf(word), 0);

/** Scores the words that two texts share. A text that is matched loosely need only be a part of the other. */
function overlap(wanted: string[], actual: string[], whole: boolean, compare: typeof wordLikeness): number {
  const unused = [...actual];
  let found = 0;
  let used = 0;
  let missing = 0;
  for (const word of wanted) {
    const scores = unused.map(other => compare(word, other));
    const best = Math.max(0, ...scores);
    if (!best) missing++;
    else {
      found += best * weightOf(word);
      used += totalWeight(unused.splice(scores.indexOf(best), 1));
    }
  }
  const recall = found / totalWeight(wanted);
  const precision = used / totalWeight(actual);
  if (recall < 0.2 || (missing && unused.length && recall < 0.4)) return 0;
  const surplusCost = whole ? 0.4 : 0.3;
  const score = 0.9 * (0.5 + 0.5 * recall) * (1 - surplusCost * (1 - precision));
  // With a word of its own on each side, "Save draft" and "Delete draft" are more likely two things than one.
  return missing && unused.length ? score * 0.78 : score;
}

const CANONICAL = new Map(SYNONYMS.flatMap(group => group.map(phrase => [phrase, group[0]?.replaceAll(' ', '')])));
const ANY_SYNONYM = new RegExp(`\\b(${[...CANONICAL.keys()].sort((a, b) => b.length - a.length).join('|')})\\b`, 'g');

const inPlainWords = (words: string[]) => words.join(' ').replace(ANY_SYNONYM, phrase => CANONICAL.get(phrase) ?? '');
const tidy = (text: string) => text.trim().replace(/\s+/g, ' ');
const digitsOf = (text: string) => text.replace(/\D/g, '');

function remembering<T>(compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return key => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as T;
  };
}

/** `whole`: the text was meant to be all of the other, as with `exact` or an id. */
export function likenessTo(wanted: string, whole: boolean): (actual: string) => Likeness {
  const lower = tidy(wanted).toLowerCase();
  const words = wordsOf(wanted.slice(0, LONGEST));
  const letters = words.join('');
  const plain = inPlainWords(words);
  // A long table repeats a few words many times.
  const comparer = remembering(a => remembering(b => wordLikeness(a, b)));
  const compare = (a: string, b: string) => comparer(a)(b);

  function byWording(otherWords: string[]): number {
    const otherLetters = otherWords.join('');
    const length = Math.max(letters.length, otherLetters.length);
    const typos = editDistance(letters, otherLetters, typosAllowed(length) + (length > 4 ? 1 : 0));
    const typoCost = typos > typosAllowed(length) ? 1.2 : 0.7;
    // "Order 12" is no typo for "Order 13".
    const asTypo = (0.95 - (typoCost * typos) / length) * (digitsOf(letters) === digitsOf(otherLetters) ? 1 : 0.7);
    const asPart = letters.length > 3 && otherLetters.includes(letters) ? 0.6 + (0.2 * letters.length) / length : 0;
    const otherPlain = inPlainWords(otherWords);
    const isReworded = plain !== words.join(' ') || otherPlain !== otherWords.join(' ');
    const asSynonym = isReworded ? 0.9 * overlap(plain.split(' '), otherPlain.split(' '), whole, compare) : 0;
    return Math.max(asTypo, asPart, asSynonym, overlap(words, otherWords, whole, compare));
  }

  return remembering((actual): Likeness => {
    if (actual === wanted) return { score: 1, difference: 'none' };
    if (tidy(actual) === tidy(wanted)) return { score: 0.98, difference: 'space' };
    const otherLower = tidy(actual).toLowerCase();
    if (otherLower === lower) return { score: 0.97, difference: 'case' };
    const otherWords = wordsOf(actual.slice(0, LONGEST));
    if (!letters || !otherWords.length) return { score: 0, difference: 'wording' };
    if (otherWords.join('') === letters) {
      const isSpacing = otherLower.replaceAll(' ', '') === lower.replaceAll(' ', '');
      return { score: 0.95, difference: isSpacing ? 'space' : 'punctuation' };
    }
    return { score: byWording(otherWords), difference: otherLower.includes(lower) ? 'longer' : 'wording' };
  });
}

/** The likeliest few of `choices`, other than the text itself. */
export function nearest(wanted: string, choices: Iterable<string>, whole = true): { text: string; score: number }[] {
  const likeness = likenessTo(wanted, whole);
  return [...new Set(choices)]
    .map(text => ({ text, score: likeness(text).score }))
    .filter(({ text, score }) => text !== wanted && score >= RELATED)
    .sort((a, b) => b.score - a.score)
    .slice(0, 4);
}
