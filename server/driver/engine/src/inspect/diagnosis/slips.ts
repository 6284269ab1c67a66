// Tells a slip in writing a text from a text that means something else. It is far stricter than similarity.ts.
import { editDistance, wordsOf } from './similarity';
import { COMMON_WORDS, EQUIVALENTS, FILLERS } from './synonyms';

/** A word as it was written, and as it is on the page. */
export type Typo = [written: string, actual: string];

const KEYBOARD = 'qwertyuiop asdfghjkl zxcvbnm';
/** Numbers with their marks, and e-mail addresses: -5 is not 5, nor 1.5 15, nor C++ C#. */
const FIGURE = /[\w.+-]{1,64}@[\w.-]+|(?:(?<![\p{L}\d])[-−])?\p{Sc}?\d+(?:[.,]\d+)*|(?<=\p{L})[+#]+/gu;

/** The parts of a text in which any difference makes it another. */
export const figuresOf = (text: string): string[] => text.toLowerCase().match(FIGURE) ?? [];

/** One edit of a kind that fingers make. Other words and names differ at an end, or by any letter. */
export function isTypo(written: string, actual: string): boolean {
  const [shorter, longer] = written.length < actual.length ? [written, actual] : [actual, written];
  if (longer.length < 3 || COMMON_WORDS.has(written)) return false;
  if (editDistance(written, actual, 1) !== 1) return swapsVowels(written, actual);
  const at = longer.split('').findIndex((letter, index) => letter !== shorter[index]);
  const isInside = at > 0 && at < longer.length - 1;
  if (shorter.length < longer.length) return isInside || longer[at] === longer[at - 1];
  const [one, other] = [longer.charAt(at), shorter.charAt(at)];
  if (longer[at + 1] !== shorter[at + 1]) return true;
  if (KEYBOARD.includes(one + other) || KEYBOARD.includes(other + one)) return longer.length > 3;
  return isInside && longer.length > 5 && /^([aeiou]+|[csz]+)$/.test(one + other);
}

const sorted = (word: string) => [...word].sort().join('');
/** Two letters out of turn, which seldom makes another word. */
export const isSwap = ([written, actual]: Typo) => sorted(written) === sorted(actual);

/** `costumer`: two vowels of a long word have changed places. */
function swapsVowels(written: string, actual: string): boolean {
  const moved = [...written].filter((letter, index) => letter !== actual[index]).join('');
  return written.length > 6 && /^[aeiou]{2}$/.test(moved) && isSwap([written, actual]);
}

/** `orders-summary` is `order-summary`, though `orders` is a list and `order` one of its items. */
export function differsByPlural(written: string[], actual: string[], mayBeLast: boolean): boolean {
  const singular = (words: string[]) => `${words.join(' ')}${mayBeLast ? ' ' : ''}`.replace(/(?<=\p{L}{3})s /gu, ' ');
  return written.length > 1 && !/\d/.test(written.join('')) && singular(written) === singular(actual);
}

/** The typos that make one text the other, or a part of it if not `whole`. Nothing if typos cannot. */
export function typosBetween(written: string[], actual: string[], whole: boolean): Typo[] | undefined {
  if (written.join('') === actual.join('')) return [];
  if (whole && written.length !== actual.length) return undefined;
  for (let start = 0; start + written.length <= actual.length; start++) {
    const pairs = written.map((word, index): Typo => [word, actual[start + index] as string]);
    const typos = pairs.filter(([word, other]) => word !== other);
    if (typos.every(typo => isTypo(...typo))) return typos;
  }
  return undefined;
}

const CANONICAL = new Map(EQUIVALENTS.flatMap(group => group.map(phrase => [phrase, group[0] as string])));
const ANY_EQUIVALENT = new RegExp(
  `\\b(${[...CANONICAL.keys()].sort((a, b) => b.length - a.length).join('|')})\\b`,
  'g',
);

function gistOf(text: string): string {
  const words = wordsOf(text).filter(word => !FILLERS.has(word));
  const plain = words.join(' ').replace(ANY_EQUIVALENT, phrase => CANONICAL.get(phrase) ?? phrase);
  return plain.replaceAll(' ', '');
}

/** Whether two labels differ only by equivalents and fillers. */
export function isRewording(written: string, actual: string): boolean {
  const gist = gistOf(written);
  return gist !== '' && gist === gistOf(actual);
}
