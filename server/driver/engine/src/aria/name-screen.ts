// Rules out elements whose accessible name cannot contain a text, without computing a style.
// A name is the element's pieces of text in order, less whichever are hidden, so every test here allows for gaps.
import { perQuery } from '../selectors/cache';
import {
  attribute,
  firstChild,
  firstElement,
  hasAttributes,
  isConnected,
  isElement,
  isText,
  matches,
  nextSibling,
  select,
  selectFirst,
  textContent,
} from '../selectors/dom';
import { withAncestors } from '../selectors/tree';
import { decoratedElements, generatedContent } from './generated-content';
import { labelledControlsIn } from './labels';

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

const holds = (element: Element, css: string) =>
  matches(element, css) || (firstElement(element) !== null && selectFirst(element, css) !== null);

const surveyOfEach = perQuery((decorated: Set<Element>): Survey => {
  const [withLabel, withContent] = [withAncestors(labelledControlsIn(document)), withAncestors(decorated)];
  return element => {
    if (withLabel.has(element)) return 'unpredictable';
    if (holds(element, ANY_SOURCE)) return holds(element, ANY_BORROWER) ? 'unpredictable' : 'embellished';
    return withContent.has(element) ? 'embellished' : 'text';
  };
});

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
    private readonly decorated: Set<Element>,
  ) {}

  foundIn(element: Element): boolean {
    if (hasAttributes(element) && TEXT_ATTRIBUTES.some(name => this.feed(attribute(element, name)))) return true;
    const generated = this.decorated.has(element) ? generatedContent(element) : undefined;
    if (generated && (this.feed(generated.before) || this.feed(generated.instead))) return true;
    for (let child = firstChild(element); child; child = nextSibling(child)) {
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

/** Those of the candidates whose name may contain `text`. */
export function screenByName(candidates: Element[], text: string): Element[] {
  const first = candidates[0];
  const decorated = text && first && decoratedElements(candidates.length);
  const wanted = decorated && isConnected(first) && skeleton(text);
  if (!wanted) return candidates;
  const survey = (hasManySubtrees(candidates) ? surveyOfPage : surveyOfEach)(decorated);
  return candidates.filter(element => {
    const source = survey(element);
    if (source === 'unpredictable') return true;
    if (source === 'text' && !isSubsequence(wanted, textContent(element)?.toUpperCase() ?? '')) return false;
    return new GappedSearch(wanted, decorated).foundIn(element);
  });
}
