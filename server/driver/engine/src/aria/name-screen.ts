// Rules out elements whose accessible name cannot contain a text, without computing a style.
// A name is the element's pieces of text in order, less whichever are hidden, so every test here allows for gaps.
import { perQuery } from '../selectors/cache';
import {
  attribute,
  contains,
  firstElement,
  hasAttributes,
  isConnected,
  matches,
  select,
  selectFirst,
  tagOf,
  textContent,
  wordSet,
} from '../selectors/dom';
import { hasShadowTrees, withAncestors } from '../selectors/tree';
import { flatContent } from './flat-tree';
import { decoratedElements, generatedContent } from './generated-content';
import { labelledControls, labelledControlsIn } from './labels';
import { roleOf } from './role';

const TEXT_ATTRIBUTES = ['aria-label', 'title', 'alt', 'summary', 'aria-valuetext', 'aria-valuenow', 'value'];

// Each selector is run by itself and names a tag where it can, which Chromium answers many times faster.
const selectEach = (selectors: string) => selectors.split(' ').flatMap(css => select(document, css));

/** Elements that may take text from somewhere other than their own attributes and descendants. */
const BORROWERS =
  '[aria-labelledby] [aria-owns] select textarea input:not([type=checkbox],[type=radio]) input[role] a[*|title]';

/** Elements on which one of `TEXT_ATTRIBUTES` counts. */
const LABELLED =
  '[aria-label] [title] img area table[summary] meter progress [role]:is([aria-valuetext],[aria-valuenow],[value])';

const asList = (selectors: string) => selectors.replaceAll(' ', ',');
const [ANY_BORROWER, ANY_SOURCE] = [asList(BORROWERS), asList(`${BORROWERS} ${LABELLED}`)];

/** With more candidates than this that have children, one search of the page costs less than a search of each. */
const MOST_SEARCHED_SUBTREES = 100;

/** Where an element's name comes from. For an embellished one, `textContent` leaves out a piece. */
type Survey = (element: Element) => 'unpredictable' | 'embellished' | 'text';

const surveyOfPage = perQuery((decorated: Set<Element>): Survey => {
  const unpredictable = withAncestors([...labelledControlsIn(document), ...selectEach(BORROWERS)]);
  const embellished = withAncestors([...selectEach(LABELLED), ...decorated]);
  return element => (unpredictable.has(element) ? 'unpredictable' : embellished.has(element) ? 'embellished' : 'text');
});

const SOURCE_TAGS = wordSet('area img input meter progress select textarea');

/** Quicker than `matches`, and true of all that `ANY_SOURCE` selects. */
const maySupplyText = (element: Element) => hasAttributes(element) || SOURCE_TAGS.has(tagOf(element));

const holds = (element: Element, css: string) =>
  (maySupplyText(element) && matches(element, css)) ||
  (firstElement(element) !== null && selectFirst(element, css) !== null);

const surveyOfEach = perQuery((decorated: Set<Element>): Survey => {
  const [withLabel, withContent] = [withAncestors(labelledControlsIn(document)), withAncestors(decorated)];
  return element => {
    if (withLabel.has(element)) return 'unpredictable';
    if (holds(element, ANY_SOURCE)) return holds(element, ANY_BORROWER) ? 'unpredictable' : 'embellished';
    return withContent.has(element) ? 'embellished' : 'text';
  };
});

/** In a name these stand for their value, which does not follow the order of slots. */
const VALUE_ROLES = wordSet('combobox listbox searchbox textbox');

/** What a survey calls unpredictable, for the element alone. */
function borrowsText(element: Element): boolean {
  if (labelledControls(document).has(element)) return true;
  return maySupplyText(element) && (matches(element, ANY_BORROWER) || VALUE_ROLES.has(roleOf(element) ?? ''));
}

function hasManySubtrees(candidates: Element[]): boolean {
  let subtrees = 0;
  return candidates.some(element => firstElement(element) && ++subtrees > MOST_SEARCHED_SUBTREES);
}

/** Drops what matching may ignore. Names are compared in upper case, so `ß` is `SS`. */
const skeleton = (text: string) => text.toUpperCase().replace(/[\s\u200b\u00ad]+/g, '');

function isSubsequence(wanted: string, text: string): boolean {
  let position = 0;
  for (let index = 0; index < wanted.length; index++) {
    position = text.indexOf(wanted.charAt(index), position) + 1;
    if (position === 0) return false;
  }
  return true;
}

/** Looks for `wanted` in a series of pieces, each of which may be present in whole or left out. */
function occursWithGaps(wanted: string, pieces: string[]): boolean {
  /** The lengths of the beginnings of `wanted` that the pieces so far can end with. */
  const reached = new Set([0]);
  const initial = wanted.charAt(0);
  for (const text of pieces) {
    const piece = skeleton(text);
    if (!piece) continue;
    if (piece.includes(wanted)) return true;
    for (const length of [...reached]) {
      if (length && piece.startsWith(wanted.slice(length))) return true;
      if (wanted.startsWith(piece, length)) reached.add(length + piece.length);
    }
    for (let at = piece.indexOf(initial, piece.length - wanted.length); at >= 0; at = piece.indexOf(initial, at + 1)) {
      if (wanted.startsWith(piece.slice(at))) reached.add(piece.length - at);
    }
  }
  return false;
}

/** The texts that a name may be made of, or `null` if it may have others. A survey has checked for those already. */
function piecesOf(element: Element, isSurveyed: boolean, pieces: string[] = []): string[] | null {
  if (!isSurveyed && borrowsText(element)) return null;
  for (const name of hasAttributes(element) ? TEXT_ATTRIBUTES : []) {
    const value = attribute(element, name);
    if (value) pieces.push(value);
  }
  const { before, instead, after } = generatedContent(element);
  if (before) pieces.push(before);
  if (instead) pieces.push(instead);
  for (const child of flatContent(element, true)) {
    if (typeof child === 'string') pieces.push(child);
    else if (!piecesOf(child, isSurveyed, pieces)) return null;
  }
  if (after) pieces.push(after);
  return pieces;
}

/** For each candidate, its pieces run together in upper case, or `null` if it cannot be screened. */
const textsOf = perQuery((candidates: Element[]): (string | null)[] => {
  const decorated = decoratedElements(0);
  // Selectors and `textContent` stop at a shadow root.
  const survey =
    decorated && !hasShadowTrees() && (hasManySubtrees(candidates) ? surveyOfPage : surveyOfEach)(decorated);
  return candidates.map((element, index) => {
    const source = survey ? survey(element) : undefined;
    // To read the whole of each of a nest of candidates would take quadratic time.
    if (source === 'unpredictable' || (firstElement(element) && contains(element, candidates[index + 1] ?? null)))
      return null;
    const text = source === 'text' ? textContent(element) : piecesOf(element, !!survey)?.join('');
    return text?.toUpperCase() ?? null;
  });
});

/** Those of the candidates whose name may contain `text`. */
export function screenByName(candidates: Element[], text: string): Element[] {
  const first = candidates[0];
  const decorated = text && first && isConnected(first) ? decoratedElements(candidates.length) : undefined;
  const wanted = decorated === undefined ? '' : skeleton(text);
  if (!wanted || !(decorated || hasShadowTrees())) return candidates;
  const texts = textsOf(candidates);
  return candidates.filter((element, index) => {
    const whole = texts[index];
    if (typeof whole !== 'string') return true;
    return isSubsequence(wanted, whole) && occursWithGaps(wanted, piecesOf(element, true) ?? []);
  });
}
