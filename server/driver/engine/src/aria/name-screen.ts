// Rules out elements whose accessible name cannot contain a text, without computing a style.
// A name is the element's pieces of text in order, less whichever are hidden, so every test here allows for gaps.
import { perQuery } from '../selectors/cache';
import {
  attribute,
  contains,
  firstElement,
  hasAttributes,
  isConnected,
  isElement,
  isText,
  matches,
  select,
  selectFirst,
  tagOf,
  textContent,
  wordSet,
} from '../selectors/dom';
import { hasShadowTrees, withAncestors } from '../selectors/tree';
import { flatChildren } from './flat-tree';
import { decoratedElements, generatedContent } from './generated-content';
import { labelledControlsIn, labelsOf } from './labels';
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

const LABELABLE = wordSet('button input meter output progress select textarea');
/** In a name these stand for their value, which does not follow the order of slots. */
const VALUE_ROLES = wordSet('combobox listbox searchbox textbox');

/** What a survey calls unpredictable, for the element alone. */
function borrowsText(element: Element): boolean {
  if (LABELABLE.has(tagOf(element)) && labelsOf(element).length) return true;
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
class GappedSearch {
  /** The lengths of the beginnings of `wanted` that the pieces so far can end with. */
  private readonly reached = new Set([0]);

  constructor(
    private readonly wanted: string,
    /** Absent where the page has not been surveyed, so that each element has to be checked as it is met. */
    private readonly decorated?: Set<Element>,
  ) {}

  foundIn(element: Element): boolean {
    if (!this.decorated && borrowsText(element)) return true;
    if (hasAttributes(element) && TEXT_ATTRIBUTES.some(name => this.feed(attribute(element, name)))) return true;
    const generated = this.decorated?.has(element) === false ? undefined : generatedContent(element);
    if (generated && (this.feed(generated.before) || this.feed(generated.instead))) return true;
    for (const child of flatChildren(element, true)) {
      if (isText(child) ? this.feed(child.data) : isElement(child) && this.foundIn(child)) return true;
    }
    return this.feed(generated?.after);
  }

  private feed(text: string | null | undefined): boolean {
    const piece = text && skeleton(text);
    if (!piece) return false;
    const { wanted, reached } = this;
    if (piece.includes(wanted)) return true;
    for (const length of [...reached]) {
      if (length && piece.startsWith(wanted.slice(length))) return true;
      if (wanted.startsWith(piece, length)) reached.add(length + piece.length);
    }
    const initial = wanted.charAt(0);
    for (let at = piece.indexOf(initial, piece.length - wanted.length); at >= 0; at = piece.indexOf(initial, at + 1)) {
      if (wanted.startsWith(piece.slice(at))) reached.add(piece.length - at);
    }
    return false;
  }
}

function screenFor(
  wanted: string,
  candidates: Element[],
  decorated: Set<Element> | null,
): (element: Element) => boolean {
  // Selectors and `textContent` stop at a shadow root.
  if (hasShadowTrees()) return element => new GappedSearch(wanted).foundIn(element);
  if (!decorated) return () => true;
  const survey = (hasManySubtrees(candidates) ? surveyOfPage : surveyOfEach)(decorated);
  return element => {
    const source = survey(element);
    if (source === 'unpredictable') return true;
    if (source === 'text' && !isSubsequence(wanted, textContent(element)?.toUpperCase() ?? '')) return false;
    return new GappedSearch(wanted, decorated).foundIn(element);
  };
}

/** Those of the candidates whose name may contain `text`. */
export function screenByName(candidates: Element[], text: string): Element[] {
  const first = candidates[0];
  const wanted = skeleton(text);
  const decorated = wanted && first && isConnected(first) ? decoratedElements(candidates.length) : undefined;
  if (decorated === undefined) return candidates;
  const mayHaveName = screenFor(wanted, candidates, decorated);
  // To read the whole of each of a nest of candidates would take quadratic time.
  const holdsNext = (element: Element, index: number) =>
    !!firstElement(element) && contains(element, candidates[index + 1] ?? null);
  return candidates.filter((element, index) => holdsNext(element, index) || mayHaveName(element));
}
