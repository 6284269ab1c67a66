// What would keep a pointer from landing on an element as the page stands. Nothing here scrolls.
import { styleOf } from '../aria/visibility';
import { renderedAncestry } from '../elements/native';
import { hitAreaOf } from '../elements/retarget';
import type { Point } from '../generated';
import { perQuery } from '../selectors/cache';
import { boxOf, hasAttribute, matches, tagOf } from '../selectors/dom';
import { selectDeep } from '../selectors/tree';
import { aimAt, boundsOf, encloses, middleOf, viewport } from './geometry';
import { elementAt } from './hit-test';

export interface Barrier {
  /** `outOfView` is the one that an action overcomes by itself. */
  kind: 'modal' | 'inert' | 'pointerEvents' | 'offThePage' | 'outOfView' | 'cover';
  culprit: Element;
}

export function barrierTo(element: Element): Barrier | undefined {
  const point = aimAt(element, undefined);
  const hit = point && elementAt(point);
  if (hit && renderedAncestry(hit).includes(hitAreaOf(element))) return undefined;

  const ancestry = renderedAncestry(element);
  const modals = selectDeep(document, 'dialog:modal');
  const modal = modals.some(dialog => ancestry.includes(dialog)) ? undefined : modals.at(-1);
  if (modal) return { kind: 'modal', culprit: modal };
  const inert = ancestry.find(at => hasAttribute(at, 'inert'));
  if (inert) return { kind: 'inert', culprit: inert };
  if (styleOf(element).pointerEvents === 'none') {
    const heeding = ancestry.findIndex(at => styleOf(at).pointerEvents !== 'none');
    return { kind: 'pointerEvents', culprit: ancestry[heeding - 1] ?? element };
  }
  if (!point && isOffThePage(ancestry, element)) return { kind: 'offThePage', culprit: element };
  if (point && hit && !isScrolledAway(ancestry, point)) return { kind: 'cover', culprit: hit };
  const veil = veilOver(ancestry);
  return veil ? { kind: 'cover', culprit: veil } : { kind: 'outOfView', culprit: element };
}

export const isBlocked = (element: Element) => (barrierTo(element)?.kind ?? 'outOfView') !== 'outOfView';

const isFixed = (element: Element) => styleOf(element).position === 'fixed';
const scrolls = (element: Element) => !/^(html|body)$/.test(tagOf(element)) && styleOf(element).overflow !== 'visible';

function isScrolledAway(ancestry: Element[], point: Point): boolean {
  const pinned = ancestry.findIndex(isFixed);
  return ancestry.slice(1, pinned < 0 ? undefined : pinned + 1).some(at => scrolls(at) && !encloses(boxOf(at), point));
}

function isOffThePage(ancestry: Element[], element: Element): boolean {
  const { x, y, width, height } = boundsOf(element);
  const holder = ancestry.find(at => isFixed(at) || (at !== element && scrolls(at)));
  if (holder) return !scrolls(holder) && !aimAt(holder, undefined);
  return y + height + scrollY <= 0 || (x + width + scrollX <= 0 && !matches(element, ':dir(rtl)'));
}

const middleHit = perQuery((root: Document) => elementAt(middleOf(viewport()), root));

/** A layer that fills the viewport covers the element wherever that is scrolled to. */
function veilOver(ancestry: Element[]): Element | undefined {
  const hit = !ancestry.some(isFixed) && middleHit(document);
  const fillsViewport = ({ width, height }: DOMRect) => width > innerWidth * 0.95 && height > innerHeight * 0.95;
  const isVeil = (layer: Element) => isFixed(layer) && fillsViewport(boxOf(layer)) && Number(styleOf(layer).zIndex) > 0;
  return hit && renderedAncestry(hit).some(isVeil) ? hit : undefined;
}
