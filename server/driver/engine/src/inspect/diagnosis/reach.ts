// Words what keeps a pointer from an element: a cover, or the element's own motion.
import { barrierTo } from '../../actionability/barrier';
import { isStable } from '../../actionability/stability';
import { styleOf } from '../../aria/visibility';
import { native, renderedAncestry } from '../../elements/native';
import { withQueryCache } from '../../selectors';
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
  const barrier = barrierTo(element);
  if (!barrier) return undefined;
  const { kind, culprit } = barrier;
  const say = (predicate: string, cover?: Element) => ({
    reason: `${capitalize(mention(element))} ${predicate}.`,
    blocks: kind !== 'outOfView',
    cover,
  });
  const owner = culprit === element ? 'it' : `its ancestor ${openingTag(culprit)}`;
  switch (kind) {
    case 'modal':
      return say(`is covered by ${mention(culprit)}, which is modal${wayOut(culprit)}`, culprit);
    case 'inert':
      return say(`takes no input: ${owner} is inert`);
    case 'pointerEvents':
      return say(`takes no clicks: ${owner} has pointer-events: none`);
    case 'offThePage':
      return say('is outside the viewport, where no scrolling can reach it');
    case 'outOfView':
      return say(
        'is scrolled out of view, so whether anything covers it cannot be told. An action scrolls to it first',
      );
    case 'cover': {
      const cover = layerOf(culprit, element);
      const tag = mention(cover).includes('<') ? '' : ` (${openingTag(cover)})`;
      return say(`is covered by ${mention(cover)}${tag}, which would get the click${wayOut(cover)}`, cover);
    }
  }
}

const floats = (element: Element) => /^(fixed|absolute|sticky)$/.test(styleOf(element).position);

/** The dialog or the banner that the hit is a part of, or the backdrop of. */
function layerOf(hit: Element, covered: Element): Element {
  const shared = renderedAncestry(covered);
  const layers = renderedAncestry(hit).filter(at => !shared.includes(at));
  const layer = layers.findLast(floats) ?? hit;
  const dialog = layers.findLast(at => /dialog/.test(meaningfulRole(at) ?? ''));
  return dialog ?? find([{ kind: 'role', role: 'dialog' }], layer)[0] ?? layer;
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
