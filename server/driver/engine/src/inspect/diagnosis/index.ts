// Says why a locator fails, and offers locators that have been tried and do not.
import { isVisible } from '../../aria/visibility';
import { native } from '../../elements/native';
import { controlOf } from '../../elements/retarget';
import type { Diagnosis, Step } from '../../generated';
import { meaningfulRole } from '../candidates';
import { find } from '../search';
import { isPasswordField, maskedName } from '../secrets';
import { tryFind, type Fix, type Mend, type Situation } from './mend';
import { brokenLink } from './mend-chain';
import { narrow } from './narrow';
import { explainShortfall, shortfallsOf } from './needs';
import { motionOf, obstacleTo } from './reach';
import { keysOf, recordOf } from './records';
import { repair } from './repair';
import { standIns } from './stand-ins';
import { judge, keepsWords } from './verdict';
import { listOf, mention, quote, soughtBy } from './wording';

const MATCHES_NAMED = 4;
const NAMES_LISTED = 6;
/** Only a locator that needs no change is certain. */
const BEST_SCORE = 0.98;

/** Call it within a `withQueryCache`. It answers later only if it has to watch for motion. */
export function diagnose(steps: Step[], situation: Situation): Diagnosis | Promise<Diagnosis> {
  if (!steps.length) return { reasons: [], fixes: [] };
  const matches = find(steps, situation.root);
  const [element, another] = matches;
  if (!element) return noMatch(steps, situation);
  return another ? severalMatches(steps, matches, situation) : oneMatch(steps, element, situation);
}

type Offer = Mend & { element: Element; keepsTarget: boolean };

function report(steps: Step[], reasons: string[], offers: Offer[]): Diagnosis {
  return {
    reasons: [...new Set([...reasons, ...offers.slice(0, 1).map(offer => offer.reason)])],
    fixes: offers.map(offer => ({
      locator: offer.steps,
      score: offer.confidence * BEST_SCORE,
      reason: offer.reason,
      keepsTarget: offer.keepsTarget,
      keepsWords: keepsWords(steps, offer.steps),
      isSecretField: isPasswordField(controlOf(offer.element)),
    })),
  };
}

/** Leaves out the fixes for another record. One element was meant, so only a fix that beats the rest can keep it. */
function screen(steps: Step[], fixes: Fix[], situation: Situation): Offer[] {
  return fixes.flatMap(fix => {
    const verdict = judge(steps, fix, situation);
    const isBest = !fix.hasRival && fixes.every(other => other === fix || other.confidence < fix.confidence);
    return verdict === 'otherRecord' ? [] : [{ ...fix, keepsTarget: verdict === 'same' && isBest }];
  });
}

function noMatch(steps: Step[], situation: Situation): Diagnosis {
  const fixes = repair(steps, situation);
  const offers = screen(steps, fixes, situation);
  const [nearest] = fixes;
  const [best] = offers;
  const failing = steps.slice(0, brokenLink(steps, [situation.root]) + 1);
  const absence = `There is no ${soughtBy(failing)}.`;
  // If the nearest is another record, the one that was meant is missing, and a remoter guess would only mislead.
  if (!best || best.element !== nearest?.element) {
    const other = nearest ? [describeNearest(nearest.element)] : [];
    return report(steps, [absence, ...whatThereIs(failing, situation), ...other, ...loading()], []);
  }

  // Mending the locator would only lead to the next failure.
  const next = shortfallsOf(best.element, situation.need)
    .filter(shortfall => shortfall !== 'hidden' || !best.reason.includes('is hidden'))
    .map(shortfall => explainShortfall(shortfall, best.element, situation.need));
  return report(steps, [...(best.confidence < 0.6 ? [absence] : []), best.reason, ...next], offers);
}

function describeNearest(element: Element): string {
  const record = recordOf(element);
  const [key] = record ? keysOf(record) : [];
  const noun = record && meaningfulRole(record) === 'row' ? 'row' : 'item';
  const nearest = key ? `in the ${noun} with the text ${quote(key)}` : mention(element);
  return `The nearest match is ${nearest}, which seems to be another one.`;
}

/** With nothing close to offer, the names that the role does have are the best clue. */
function whatThereIs(failing: Step[], { root }: Situation): string[] {
  const last = failing.at(-1);
  if (last?.kind !== 'role' || !last.name) return [];
  const others = tryFind([...failing.slice(0, -1), { kind: 'role', role: last.role }], root);
  const names = [...new Set(others.slice(0, 100).map(other => maskedName(other)))].filter(Boolean).map(quote);
  if (!names.length) return [];
  const listed = names.length > NAMES_LISTED ? [...names.slice(0, NAMES_LISTED), 'others'] : names;
  return [
    others.length > 1
      ? `Those with that role are named ${listOf(listed)}.`
      : `The only ${last.role} is named ${listOf(listed)}.`,
  ];
}

const loading = () => (native(document, 'readyState') === 'complete' ? [] : ['The page is still loading.']);

function severalMatches(steps: Step[], matches: Element[], situation: Situation): Diagnosis {
  const shown = matches.filter(isVisible).length;
  const visibility =
    shown === matches.length ? '' : ` ${shown ? `Only ${shown}` : 'None'} of them ${shown > 1 ? 'are' : 'is'} visible.`;
  const reason = `${matches.length} elements match, and an action or a check needs exactly one.${visibility}`;
  const narrowed = narrow(steps, matches, MATCHES_NAMED, situation);
  const names = [...new Set(narrowed.map(({ element }) => mention(element)))];
  const rest = matches.length > narrowed.length ? ['others'] : [];
  const which = names.length > 1 ? [`They are ${listOf([...names, ...rest])}.`] : [];
  const offers = narrowed.map(({ share, ...match }) => ({ ...match, confidence: share, reason, keepsTarget: true }));
  return report(steps, [reason, ...which], offers);
}

function oneMatch(steps: Step[], element: Element, situation: Situation): Diagnosis | Promise<Diagnosis> {
  const { need } = situation;
  const shortfalls = shortfallsOf(element, need);
  const reasons = shortfalls.map(shortfall => explainShortfall(shortfall, element, need));
  const usesPointer = need === 'action' || need === 'hover' || need === 'check';
  const offers = (cover?: Element) => screen(steps, standIns(element, steps, situation, cover), situation);
  if (reasons.length) return report(steps, reasons, offers());
  if (!usesPointer) return report(steps, [], []);

  const obstacle = obstacleTo(element);
  // The fixes are judged now, while the query's caches last.
  const diagnosis = report(
    steps,
    obstacle ? [obstacle.reason] : [],
    obstacle?.blocks ? offers(obstacle.cover ?? element) : [],
  );
  return motionOf(element).then(motion =>
    motion ? { ...diagnosis, reasons: [motion, ...diagnosis.reasons] } : diagnosis,
  );
}
