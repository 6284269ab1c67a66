// Judges whether a fix is for the thing that the locator meant, from the terms that it changes and its element.
// A fix to something else makes a wrong result pass, so whatever is not known to be a slip counts against it.
import { labelsOf } from '../../aria/labels';
import { isHiddenFromAria, isVisible, styleOf } from '../../aria/visibility';
import { isField } from '../../elements/native';
import { controlOf, hitAreaOf } from '../../elements/retarget';
import type { Step, TextMatch } from '../../generated';
import { closest, matches } from '../../selectors/dom';
import { verbatimTest } from '../../selectors/text-match';
import { meaningfulRole, TEST_ATTRIBUTES, textOf } from '../candidates';
import { durablePart, isVolatile } from '../durable';
import { isInteractive } from '../pick';
import { ancestorsOf } from '../search';
import { evenIfHidden, tryFind, type Fix, type Situation } from './mend';
import { keysOf, recordOf } from './records';
import { AKIN, isMisnomer, roleAffinity } from './roles';
import { wordsOf } from './similarity';
import { differsByPlural, figuresOf, isRewording, isSwap, isTypo, typosBetween, type Typo } from './slips';
import { survey } from './survey';
import { COMMON_WORDS } from './synonyms';
import { termsOf, TEXT_ATTRIBUTE, type Term } from './terms';

/**
 * Best first. `same` differs only by a slip, and `reworded` by other words for the same thing. `unsure` is also for a
 * fix that is known to leave a scope, a filter or a state.
 */
const VERDICTS = ['same', 'reworded', 'unsure', 'otherRecord'] as const;

export type Verdict = (typeof VERDICTS)[number];

/** What a fix does to a locator. */
interface Change {
  element: Element;
  root: Node;
  kept: Term[];
  removed: Term[];
  added: Term[];
}

/** Shorter names are often one letter apart, as Jon and John are. */
const MIN_NAME_LETTERS = 5;
const MIN_TEXT_LETTERS = 8;
const IDENTIFYING_ATTRIBUTES = ['id', 'name', ...TEST_ATTRIBUTES];

const sameIf = (isSame: boolean): Verdict => (isSame ? 'same' : 'unsure');
const isWorded = (term: Term) => term.match !== undefined;
const isExact = (match?: TextMatch) => !!match && 'exact' in match && match.exact;
const patternOf = (match?: TextMatch) => (match && 'regex' in match ? `/${match.regex}/${match.flags}` : '');

function worstOf(verdicts: Verdict[]): Verdict {
  return VERDICTS.findLast(verdict => verdicts.includes(verdict)) ?? 'same';
}

/** Whether the fix asks for every text that the locator did, and no more loosely. */
export function keepsWords(steps: Step[], fixed: Step[]): boolean {
  const terms = termsOf(fixed);
  const isKept = ({ kind, text, match }: Term) =>
    terms.some(
      other =>
        other.kind === kind &&
        other.text === text &&
        patternOf(other.match) === patternOf(match) &&
        (isExact(other.match) || !isExact(match)),
    );
  return termsOf(steps).every(term => (term.kind !== 'words' && term.kind !== 'opaque') || isKept(term));
}

export function judge(steps: Step[], { element, mended }: Fix, { root, need }: Situation): Verdict {
  const [found] = [...tryFind(steps, root), ...tryFind(evenIfHidden(steps), root)];
  if (found && labelsOf(found).includes(element)) return sameIf(need !== 'visible');
  // What the locator finds hidden is the right element at the wrong time.
  const isWaiting = !!found && found !== element && !isVisible(found);

  const change = { element, root, ...difference(termsOf(steps), termsOf(mended)) };
  const addsCondition = change.added.some(term => term.kind === 'condition');
  const verdicts = change.removed.map(term => judgeRemoved(term, change));
  const verdict = worstOf([sameIf(!isWaiting && !addsCondition), ...verdicts]);
  return verdict === 'otherRecord' && namesRecord(change.kept, element) ? 'unsure' : verdict;
}

function difference(before: Term[], after: Term[]): Pick<Change, 'kept' | 'removed' | 'added'> {
  const keyOf = (term: Term) => JSON.stringify({ ...term, depth: undefined });
  const kept: Term[] = [];
  const removed: Term[] = [];
  const added = [...after];
  // From the target outwards, since it is the scope that goes when a term occurs twice.
  for (const term of before.toReversed()) {
    const index = added.findLastIndex(other => keyOf(other) === keyOf(term));
    if (index < 0) removed.push(term);
    else {
      kept.push(term);
      added.splice(index, 1);
    }
  }
  return { kept, removed, added };
}

/** Whether the terms ask for the element's record by its first text, which is most often its name. */
function namesRecord(terms: Term[], element: Element): boolean {
  const record = recordOf(element);
  const [name] = record ? keysOf(record) : [];
  return terms.some(term => term.kind === 'words' && term.text.toLowerCase() === name?.toLowerCase());
}

function judgeRemoved(term: Term, change: Change): Verdict {
  const inItsPlace = change.added.filter(other => other.depth === term.depth);
  if (isWorded(term)) {
    const successor = inItsPlace.find(isWorded);
    return successor ? judgeReworded(term, successor, change) : judgeDropped(term, change.element);
  }
  const successor = inItsPlace.find(other => other.kind === term.kind)?.text;
  const link = [...inItsPlace, ...change.kept.filter(other => other.depth === term.depth)];
  switch (term.kind) {
    case 'role':
      return sameIf(isRoleSlip(term, successor, link, change.element));
    case 'tag':
      return sameIf(successor ? isTypo(term.text, successor) : isNeedlessTag(term, link, change.element));
    case 'attribute':
      return sameIf(!!successor && isAttributeSlip(term.text, successor));
    default:
      return 'unsure';
  }
}

/** The link "Settings" may be the button that was meant, but it is not the dialog or the heading. */
function isRoleSlip(term: Term, successor: string | undefined, link: Term[], element: Element): boolean {
  if (!term.depth && isHiddenFromAria(element)) return false;
  const isNamed = link.some(other => isWorded(other) && other.isFilter === term.isFilter);
  if (!isNamed) return !!successor && isMisnomer(term.text, successor);
  const actual = successor ?? (term.depth || term.isFilter ? undefined : apparentRole(element));
  return !!actual && roleAffinity(term.text, actual) >= AKIN;
}

function apparentRole(element: Element): string | undefined {
  const control = hitAreaOf(controlOf(element));
  if (isField(control)) return meaningfulRole(control) ?? 'textbox';
  const looksPressable = matches(control, 'a, summary, [onclick]') || styleOf(control).cursor === 'pointer';
  return looksPressable && !closest(control, 'label') ? 'button' : meaningfulRole(control);
}

/** `div#cart` means `#cart`, but `tr.selected` does not mean any `.selected`. */
function isNeedlessTag({ text, depth }: Term, link: Term[], element: Element): boolean {
  const isControl = !depth && /^(a|button|input|select|textarea)$/.test(text) && isInteractive(element);
  return link.some(({ probe, ...other }) => {
    const isId = probe?.kind === 'selector' && /^(#|\[id=)/.test(probe.selector);
    return isWorded(other) && (isId || isControl || other.text === text || /^(div|span)$/.test(text));
  });
}

function isAttributeSlip(written: string, actual: string): boolean {
  const both = [written, actual];
  return (
    isTypo(written, actual) ||
    both.every(name => IDENTIFYING_ATTRIBUTES.includes(name)) ||
    both.every(name => TEXT_ATTRIBUTE.test(name))
  );
}

/** For words or an identifier with nothing in their place. */
function judgeDropped(term: Term, element: Element): Verdict {
  const record = recordOf(element);
  if (record && holdsWords(record, wordsOf(term.text))) return 'unsure';
  const isInRecord = !!record && (term.depth > 0 ? record !== element : term.kind === 'words');
  const isKey = term.kind === 'words' ? term.isFilter || namesIn(term.text).length : /(^|[-_])\d+$/.test(term.text);
  return isInRecord || isKey ? 'otherRecord' : 'unsure';
}

function holdsWords(record: Element, words: string[]): boolean {
  const own = keysOf(record).flatMap(wordsOf);
  return words.every(word => own.includes(word));
}

/** The words with a capital in the midst of a text, as in "Delete Radia". */
function namesIn(text: string): string[] {
  const capitalized = text.match(/(?<=\S\s+["“']?)\p{Lu}\p{Ll}+/gu) ?? [];
  return capitalized.flatMap(wordsOf).filter(word => !COMMON_WORDS.has(word));
}

function judgeReworded(term: Term, successor: Term, { element, root }: Change): Verdict {
  const { match, probe, depth } = term as Required<Term>;
  const isRespelt = successor.text !== term.text;
  const isWhole = isExact(match) || /^\/\^|\$\/\w*$/.test(patternOf(match));

  let verdict: Verdict;
  if (term.isFilter || (successor.kind === 'identifier' && (term.kind === 'identifier' || isField(element)))) {
    verdict = compare(term, successor.text, isWhole, element);
  } else {
    // A loose text in another getBy also finds "Unsubscribe" for "Subscribe", so the page's own texts decide.
    const texts = shownTexts(depth ? ancestorsOf(element) : [element]);
    const actual = isRespelt ? successor.text : (texts.find(verbatimTest(successor.match as TextMatch)) ?? term.text);
    const asWholeTexts = texts.map(text => compare(term, text, true, element));
    const asWhole = VERDICTS.slice(0, 2).find(good => asWholeTexts.includes(good));
    const isTrusted = isRespelt && successor.kind === 'words';
    verdict = asWhole ?? worstOf([compare(term, actual, isWhole, element), sameIf(isTrusted)]);
  }

  // The words of `/Total: [1-9]/` are not all that it asks for.
  const isOpenPattern = /\\[a-z]|(?<!\\)[[*+?{|]/i.test('regex' in match ? match.regex : '');
  // What is on the page as it was written is no slip: an empty list is still the list that was meant.
  const mayExist = isRespelt || (depth > 0 && probe.kind !== 'text');
  const exists = mayExist && tryFind([probe], root).some(other => other !== element);
  return worstOf([verdict, sameIf(!isOpenPattern && !exists && isRightSort(term, successor, element))]);
}

/** A field's caption has the same words as the field, and is often there when the field is not. */
function isRightSort({ kind, depth, probe }: Term, successor: Term, element: Element): boolean {
  if (depth || probe?.kind === successor.probe?.kind) return true;
  if (probe?.kind === 'placeholder') return isField(controlOf(element));
  const needsControl = probe?.kind === 'label' || (kind === 'identifier' && successor.kind === 'words');
  return !needsControl || isInteractive(hitAreaOf(controlOf(element)));
}

function shownTexts(elements: Element[]): string[] {
  const handles = survey(elements, []).filter(({ kind }) => kind !== 'attribute');
  const texts = [...handles.map(({ text }) => text), ...elements.filter(isInteractive).map(textOf)];
  return [...texts, ...texts.filter(isVolatile).map(durablePart)];
}

/** Compares what was written with a text of the page. `whole`: it was meant to be all of that. */
function compare(term: Term, actual: string, whole: boolean, element: Element): Verdict {
  const record = recordOf(element);
  const [figures, actualFigures] = [figuresOf(term.text), figuresOf(actual)];
  if (figures.some(figure => !actualFigures.includes(figure))) {
    // A count or a time in a label may have moved on.
    return !record && !term.isFilter && isVolatile(term.text) && term.kind === 'words' ? 'unsure' : 'otherRecord';
  }
  const [words, actualWords] = [wordsOf(term.text), wordsOf(actual)];
  const missing = words.filter(word => !actualWords.includes(word));
  const surplus = actualWords.filter(word => !words.includes(word));
  const typos = typosBetween(words, actualWords, whole);
  if (typos?.length === 0) return sameIf(words.length > 0 && (!whole || figures.length === actualFigures.length));

  const differing = typos?.map(([, word]) => word) ?? [...missing, ...surplus];
  const keys = [...namesIn(term.text), ...namesIn(actual), ...(record ? keysOf(record).flatMap(wordsOf) : [])];
  const picksRecord = term.isFilter && term.kind === 'words' && (term.depth > 0 || !isInteractive(element));
  const isKey = picksRecord || differing.some(word => keys.includes(word));
  if (typos && !isKey) return 'same';
  // A button for one item and a button for all may differ by no more.
  const isOfField = !term.depth && !isKey && isField(element);
  if ((isOfField || term.kind === 'identifier') && differsByPlural(words, actualWords, isOfField)) return 'same';
  if (typos) {
    const name = words.filter(word => picksRecord || keys.includes(word) || missing.includes(word));
    const isShortName = name.join('').length < MIN_NAME_LETTERS;
    return isShortName && !typos.every(isSwap) ? 'otherRecord' : sameIf(isPlainTypo(typos, words));
  }
  if (!isKey && isRewording(term.text, actual)) return 'reworded';

  // "Delete Ada" for the "Delete" in Ada's row.
  if (record && !surplus.length && holdsWords(record, missing)) return 'unsure';
  const losesKey = !!record && (term.depth > 0 || (term.kind === 'words' && !surplus.length && missing.length > 0));
  return isKey || losesKey ? 'otherRecord' : 'unsure';
}

/** In a record's name, only one letter missed, added or out of turn in a long text leaves no doubt. */
function isPlainTypo(typos: Typo[], words: string[]): boolean {
  const [written, actual] = typos[0] as Typo;
  const replacesLetter = written.length === actual.length && !isSwap([written, actual]);
  const isLong = actual.length >= MIN_NAME_LETTERS && words.join('').length >= MIN_TEXT_LETTERS;
  return typos.length === 1 && isLong && !replacesLetter;
}
