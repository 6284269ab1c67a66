// `localeCompare` in dictionary order: letters first, then accents, then case. Tests of sorted lists lean on it.
import { checkOptions, refuse } from './options';

const PUNCTUATION = '\t\n\v\f\r _-,;:!?.\'"()[]{}@*/\\&#%`^+<=>|~¢$£¥€';
/** Grave sorts after acute, and so on, against the order of their code points. */
const ACCENTS = '\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303\u0307\u0327\u0328\u0304';
const ALLOWED = { numeric: [true, false], sensitivity: ['base', 'accent', 'case', 'variant'] };
const DIGIT_ZERO = 0x30;

/** One list of weights for each level of comparison. */
function weigh(text: string, isNumeric: boolean): Record<'letters' | 'accents' | 'cases', number[]> {
  const letters: number[] = [];
  const accents: number[] = [];
  const cases: number[] = [];
  const spelled = text.normalize('NFD').replaceAll('ß', 'ss');
  for (const unit of spelled.match(isNumeric ? /\d+|./gsu : /./gsu) ?? []) {
    const lower = unit.toLowerCase();
    const code = lower.codePointAt(0) ?? 0;
    if (code >= 0x300 && code < 0x370) {
      accents.push(ACCENTS.indexOf(unit) + 1 || code);
      continue;
    }
    const rank = PUNCTUATION.indexOf(unit);
    if (isNumeric && /^\d/.test(unit)) letters.push(DIGIT_ZERO, Number(unit));
    else letters.push(rank < 0 ? code : rank - PUNCTUATION.length);
    accents.push(0);
    cases.push(lower === unit ? 0 : 1);
  }
  return { letters, accents, cases };
}

function compareWeights(left: number[], right: number[]): number {
  for (const [index, weight] of left.entries()) {
    const other = right[index] ?? -Infinity;
    if (weight !== other) return Math.sign(weight - other);
  }
  return Math.sign(left.length - right.length);
}

export function compareText(
  left: string,
  right: string,
  locales: unknown,
  options: Intl.CollatorOptions = {},
  api = 'localeCompare',
): number {
  const locale = String(locales ?? '') || 'en';
  if (!/^(default|en|de|fr|it|nl|pt)\b(?!.*-u-)/i.test(locale)) throw refuse(api, `the locale "${locale}"`);
  checkOptions(api, options, ALLOWED);
  const { numeric = false, sensitivity = 'variant' } = options;
  const [first, second] = [weigh(left, numeric), weigh(right, numeric)];
  const countsAccents = sensitivity === 'accent' || sensitivity === 'variant';
  const countsCase = sensitivity === 'case' || sensitivity === 'variant';
  return (
    compareWeights(first.letters, second.letters) ||
    (countsAccents ? compareWeights(first.accents, second.accents) : 0) ||
    (countsCase ? compareWeights(first.cases, second.cases) : 0)
  );
}
