// Judges the fixes that were found: whether each keeps the target, mends a mere slip, and would make the call work.
import { shortfallsOf } from '../../actionability/shortfalls';
import { isVisible } from '../../aria/visibility';
import { controlOf } from '../../elements/retarget';
import type { Fix as ReportedFix, Step } from '../../generated';
import { goesThrough } from '../../ops/meets';
import { audibleText } from '../../selectors/element-text';
import { DEFAULT_ORDER } from '../candidates';
import { generateLocator } from '../generator';
import { isOnly } from '../search';
import { isPasswordField } from '../secrets';
import { tryFind, type Fix, type Mend, type Situation } from './mend';
import { isPassingRole } from './roles';
import { wordsOf } from './similarity';
import { termsOf } from './terms';
import { judge, keepsWords } from './verdict';

/** Only a locator that needs no change is certain. */
const BEST_SCORE = 0.98;
const SHORTEST_TELLING_WORD = 4;

export interface Offer extends Mend {
  element: Element;
  keepsTarget: boolean;
  isSlip: boolean;
}

/** Leaves out the fixes for another record. One element was meant, so only a fix that beats the rest can keep it. */
export function screen(steps: Step[], fixes: Fix[], situation: Situation): Offer[] {
  return fixes.flatMap(fix => {
    const verdict = judge(steps, fix, situation);
    if (verdict === 'otherRecord') return [];
    const standsOut = fixes.every(
      other => other === fix || other.mended === fix.mended || other.confidence < fix.confidence,
    );
    const keepsTarget = verdict !== 'unsure' && standsOut && !fix.hasRival;
    return [{ ...fix, keepsTarget, isSlip: verdict === 'same' && standsOut && isConvincing(steps, fix, situation) }];
  });
}

/** While the thing that was meant is missing, its words are often on something else. */
function isConvincing(steps: Step[], fix: Fix, situation: Situation): boolean {
  const { element, mended } = fix;
  if (shortfallsOf(element, situation.need).includes('unfit') || leavesPassingRole(steps, mended)) return false;
  const textsOf = (chain: Step[]) => termsOf(chain).flatMap(term => (term.match ? [term.text] : []));
  const [written, actual] = [textsOf(steps), textsOf(mended)];
  if (written.some(text => !actual.includes(text))) return !changesRealWord(steps, actual);
  return isVisible(element) && (!situation.expectation || works(fix.steps, situation));
}

/** "Shipping" is no typo for "Shopping" on a page that has both words. */
function changesRealWord(steps: Step[], actual: string[]): boolean {
  const letters = actual.flatMap(wordsOf).join('');
  const written = termsOf(steps).flatMap(term => (term.kind === 'words' ? wordsOf(term.text) : []));
  const changed = written.filter(
    word => word.length >= SHORTEST_TELLING_WORD && !letters.includes(word.replace(/s$/, '')),
  );
  const text = changed.length && document.body ? audibleText(document.body) : '';
  return changed.some(word => new RegExp(`(?<!\\p{L})${word}(?!\\p{L})`, 'iu').test(text));
}

/** The button "Delete" is no proof that a closed menu has no such item. */
export function leavesPassingRole(steps: Step[], mended: Step[]): boolean {
  const count = (chain: Step[]) =>
    termsOf(chain).filter(term => term.kind === 'role' && isPassingRole(term.text)).length;
  return count(mended) < count(steps);
}

function works(fixed: Step[], situation: Situation): boolean {
  return goesThrough(tryFind(fixed, situation.root), situation);
}

const includesHidden = (steps: Step[]) => termsOf(steps).some(term => term.text === 'includeHidden');

/** A fix stays close to what was written, unless it is more than a slip and the user has put another strategy first. */
function preferredLocator({ element, steps, isSlip }: Offer, situation: Situation): Step[] {
  const { preferences, need, expectation, takesAll, root } = situation;
  const [preferred] = preferences.order;
  // The words in the locator of a check are a part of what it checks.
  const isAction = need !== 'none' && need !== 'visible' && !expectation && !takesAll;
  if (isSlip || !isAction || preferred === DEFAULT_ORDER[0] || steps.at(-1)?.kind === preferred) return steps;
  const best = generateLocator(element, preferences);
  return best.at(-1)?.kind === preferred && isOnly(element, best, root) ? best : steps;
}

export function reportedFix(steps: Step[], offer: Offer, situation: Situation): ReportedFix {
  // A call that acts or checks is about what a person gets to see.
  const isOfShown = situation.need !== 'none' || !!situation.expectation;
  const reachesHidden = isOfShown && includesHidden(offer.steps) && !includesHidden(steps);
  return {
    locator: preferredLocator(offer, situation),
    score: offer.confidence * BEST_SCORE,
    reason: offer.reason,
    keepsTarget: offer.keepsTarget,
    keepsWords: keepsWords(steps, offer.steps),
    isSlip: offer.isSlip,
    works: !reachesHidden && works(offer.steps, situation),
    isSecretField: isPasswordField(controlOf(offer.element)),
  };
}
