// Walks what a document shows, at a cost that stays small however long the page is.
import { boxOf, checkVisibility, firstElement, nextElement, shadowOf, wordSet, tagOf } from '../selectors/dom';

/** In a document with more elements than this, only those near the viewport are visited. */
const WHOLE_PAGE = 3000;
/** After this many siblings in a row that lie below the viewport, the rest are taken to lie there too. */
const BELOW_IN_A_ROW = 20;
const UNSEEN = wordSet('head script style link meta template noscript br option optgroup');
const WITH_VISIBILITY = { visibilityProperty: true };

export interface Surveyor {
  shown?(element: Element, box: DOMRect): void;
  /** Gets the outermost element of each part that is not shown. */
  concealed?(element: Element): void;
}

/** Hidden, folded to nothing, or parked off the page. */
export function isConcealed(element: Element, box = boxOf(element)): boolean {
  if (!checkVisibility(element, WITH_VISIBILITY)) {
    const { display, visibility } = getComputedStyle(element);
    return display !== 'contents' || visibility !== 'visible';
  }
  if (box.right + scrollX < 0) return true;
  return (box.width < 1 || box.height < 1) && getComputedStyle(element).overflow !== 'visible';
}

export function survey({ shown, concealed }: Surveyor): void {
  const margin = document.getElementsByTagName('*').length > WHOLE_PAGE ? innerHeight / 2 : Infinity;
  const bottom = innerHeight + margin;
  let budget = WHOLE_PAGE * 2;

  const visitFrom = (first: Element | null) => {
    let below = 0;
    for (let element = first; element && budget > 0 && below < BELOW_IN_A_ROW; element = nextElement(element)) {
      if (UNSEEN.has(tagOf(element))) continue;
      const box = boxOf(element);
      below = box.top > bottom ? below + 1 : 0;
      // An empty wrapper may hold something that floats, and a <body> may be shorter than its content.
      if (box.height > 0 && (below > 0 || box.bottom < -margin) && element !== document.body) continue;
      budget--;
      if (isConcealed(element, box)) {
        concealed?.(element);
        continue;
      }
      shown?.(element, box);
      visitFrom(shadowOf(element)?.firstElementChild ?? null);
      visitFrom(firstElement(element));
    }
  };
  visitFrom(document.documentElement?.firstElementChild ?? null);
}
