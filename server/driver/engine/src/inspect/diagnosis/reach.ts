// Whether a pointer could land on an element as the page stands. Nothing here scrolls.
import { aimAt, boundsOf, encloses } from '../../actionability/geometry';
import { elementAt } from '../../actionability/hit-test';
import { isStable } from '../../actionability/stability';
import { styleOf } from '../../aria/visibility';
import { native, renderedAncestry } from '../../elements/native';
import { hitAreaOf } from '../../elements/retarget';
import type { Point } from '../../generated';
import { withQueryCache } from '../../selectors';
import { boxOf, hasAttribute, matches, tagOf } from '../../selectors/dom';
import { selectDeep } from '../../selectors/tree';
import { meaningfulRole } from '../candidates';
import { find } from '../search';
import { maskedName } from '../secrets';
import { capitalize, mention, openingTag } from './wording';

const FRAMES_WATCHED = 3;
const DISMISSAL = /\b(accept|agree|allow|cancel|close|dismiss|got it|no thanks|ok|reject|skip)\b|^[×x✕]$/i;

export interface Obstacle {
  reason: string;
  /** False if it is only that the element must be scrolled to. */
  blocks: boolean;
  cover?: Element;
}

export function obstacleTo(element: Element): Obstacle | undefined {
  const target = hitAreaOf(element);
  const point = aimAt(element, undefined);
  const hit = point && elementAt(point);
  if (hit && renderedAncestry(hit).includes(target)) return undefined;

  const ancestry = renderedAncestry(element);
  const say = (predicate: string) => `${capitalize(mention(element))} ${predicate}.`;
  const blocked = (predicate: string, cover?: Element) => ({ reason: say(predicate), blocks: true, cover });
  const owner = (culprit: Element) => (culprit === element ? 'it' : `its ancestor ${openingTag(culprit)}`);

  const modals = selectDeep(document, 'dialog:modal');
  const modal = modals.some(dialog => ancestry.includes(dialog)) ? undefined : modals.at(-1);
  if (modal) return blocked(`is covered by ${mention(modal)}, which is modal${wayOut(modal)}`, modal);
  const inert = ancestry.find(at => hasAttribute(at, 'inert'));
  if (inert) return blocked(`takes no input: ${owner(inert)} is inert`);
  if (styleOf(element).pointerEvents === 'none') {
    const heeding = ancestry.findIndex(at => styleOf(at).pointerEvents !== 'none');
    return blocked(`takes no clicks: ${owner(ancestry[heeding - 1] ?? element)} has pointer-events: none`);
  }

  if (!point && isOffThePage(ancestry, element))
    return blocked('is outside the viewport, where no scrolling can reach it');
  if (!point || !hit || isScrolledAway(ancestry, point)) {
    const predicate =
      'is scrolled out of view, so whether anything covers it cannot be told. An action scrolls to it first';
    return { reason: say(predicate), blocks: false };
  }
  const layers = renderedAncestry(hit).filter(at => !ancestry.includes(at));
  const cover = layers.findLast(at => /dialog/.test(meaningfulRole(at) ?? '')) ?? layers.findLast(floats) ?? hit;
  const tag = mention(cover).includes('<') ? '' : ` (${openingTag(cover)})`;
  return blocked(`is covered by ${mention(cover)}${tag}, which would get the click${wayOut(cover)}`, cover);
}

const floats = (element: Element) => /^(fixed|absolute|sticky)$/.test(styleOf(element).position);
const scrolls = (element: Element) => !/^(html|body)$/.test(tagOf(element)) && styleOf(element).overflow !== 'visible';

function isScrolledAway(ancestry: Element[], point: Point): boolean {
  const pinned = ancestry.findIndex(at => styleOf(at).position === 'fixed');
  return ancestry.slice(1, pinned < 0 ? undefined : pinned + 1).some(at => scrolls(at) && !encloses(boxOf(at), point));
}

function isOffThePage(ancestry: Element[], element: Element): boolean {
  const { x, y, width, height } = boundsOf(element);
  const holder = ancestry.find(at => styleOf(at).position === 'fixed' || (at !== element && scrolls(at)));
  if (holder) return !scrolls(holder) && !aimAt(holder, undefined);
  return y + height + scrollY <= 0 || (x + width + scrollX <= 0 && !matches(element, ':dir(rtl)'));
}

function wayOut(cover: Element): string {
  const button = find([{ kind: 'role', role: 'button' }], cover).find(other => DISMISSAL.test(maskedName(other)));
  return button ? `. Dismiss it first, as with ${mention(button)}` : '';
}

/** Watches a few frames. */
export async function motionOf(element: Element): Promise<string | undefined> {
  if (await isStable(element, FRAMES_WATCHED)) return undefined;
  return withQueryCache(() => {
    const causes = renderedAncestry(element).flatMap(at =>
      native(at, 'getAnimations')
        .call(at)
        .filter(animation => animation.playState === 'running')
        .map(animation => `: ${describeAnimation(animation)} is running on ${at === element ? 'it' : openingTag(at)}`),
    );
    return `${capitalize(mention(element))} is still moving${causes[0] ?? ''}. An action waits until it holds still.`;
  });
}

function describeAnimation(animation: Animation): string {
  if (animation instanceof CSSAnimation) return `the animation "${animation.animationName}"`;
  return animation instanceof CSSTransition ? `a transition of ${animation.transitionProperty}` : 'an animation';
}
