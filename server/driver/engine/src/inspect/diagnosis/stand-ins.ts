// For a locator whose one match is no use to the call: finds the element that was probably meant.
import { isBlocked } from '../../actionability/barrier';
import { shortfallsOf } from '../../actionability/shortfalls';
import { labelsOf } from '../../aria/labels';
import { renderedAncestry } from '../../elements/native';
import type { Step } from '../../generated';
import { bareRole, byTag } from '../candidates';
import { generateLocator } from '../generator';
import { isInteractive } from '../pick';
import { likeliest, tryFind, type Fix, type Mend, type Situation } from './mend';
import { mendAt } from './mend-chain';
import { verify } from './repair';
import { elementsIn } from './survey';
import { capitalize, mention } from './wording';

export function standIns(element: Element, steps: Step[], situation: Situation, cover?: Element): Fix[] {
  const { root, need, preferences } = situation;
  const shortfalls = shortfallsOf(element, need);
  const isUsable = (other: Element) =>
    other !== element && !shortfallsOf(other, need).length && !(cover && isBlocked(other));
  const mends: Mend[] = [];

  if (steps.at(-1)?.kind === 'nth') {
    const all = steps.slice(0, -1);
    const reason = 'The match at that position cannot be used, but another one can.';
    if (tryFind(all, root).some(isUsable)) mends.push({ steps: all, confidence: 0.85, reason });
  }
  // A styled checkbox hides its input, and is worked through its label.
  const isBehind = (label: Element) =>
    shortfalls.includes('hidden') || (!!cover && renderedAncestry(cover).includes(label));
  for (const label of need === 'edit' || need === 'select' ? [] : labelsOf(element).filter(isBehind)) {
    const reason = 'Its label stands in for it on the screen, and takes the click.';
    mends.push({ steps: generateLocator(label, preferences), confidence: 0.85, reason });
  }
  if (shortfalls.includes('unfit')) {
    for (const inner of elementsIn(element).filter(isInteractive).filter(isUsable).slice(0, 3)) {
      const [step = byTag(inner)] = bareRole(inner);
      mends.push({ steps: [...steps, step], confidence: 0.85, reason: `${capitalize(mention(inner))} is inside it.` });
    }
  }
  // An element that is disabled or covered is usually the right one, at the wrong time.
  if (shortfalls.includes('unfit') || shortfalls.includes('hidden')) {
    mends.push(...mendAt(steps.length - 1, steps, [root], situation).filter(mend => mend.confidence >= 0.75));
  }
  const promising = mends.filter(mend => tryFind(mend.steps, root).some(isUsable));
  return verify(likeliest(promising, 8), situation).filter(fix => isUsable(fix.element));
}
