// Says why a locator fails, and offers locators that have been tried and do not.
import { shortfallsOf, usesPointer, type Shortfall } from '../../actionability/shortfalls';
import { isHiddenFromAria, isVisible } from '../../aria/visibility';
import { native } from '../../elements/native';
import { register } from '../../elements/registry';
import { controlOf } from '../../elements/retarget';
import type { Diagnosis, Finding, Step } from '../../generated';
import { canSelect } from '../../ops/select-option';
import { isTag } from '../../selectors/dom';
import { meaningfulRole } from '../candidates';
import { find } from '../search';
import { maskedName } from '../secrets';
import { evenIfHidden, tryFind, type Situation } from './mend';
import { brokenLink } from './mend-chain';
import { exactMatches, narrow } from './narrow';
import { explainShortfall } from './needs';
import { reportedFix, screen, type Offer } from './offers';
import { motionOf, obstacleTo } from './reach';
import { keysOf, recordOf } from './records';
import { repair } from './repair';
import { standIns } from './stand-ins';
import { keepsWords } from './verdict';
import { capitalize, listOf, mention, quote, soughtBy } from './wording';

const MATCHES_NAMED = 4;
const NAMES_LISTED = 6;
const LEAST_FOR_CHECK = 0.8;

interface Findings {
  finding: Finding;
  reasons: string[];
  absence?: string;
  element?: Element;
  offers?: Offer[];
}

const NOTHING: Findings = { finding: 'nothing', reasons: [] };

/** Call it within a `withQueryCache`. It answers later only if it has to watch for motion. */
export function diagnose(steps: Step[], situation: Situation): Diagnosis | Promise<Diagnosis> {
  if (!steps.length || situation.wantsAbsence) return report(steps, NOTHING, situation);
  const matches = find(steps, situation.root);
  const [element, another] = matches;
  if (!element) return report(steps, noMatch(steps, situation), situation);
  if (situation.takesAll) return report(steps, NOTHING, situation);
  if (another) return report(steps, severalMatches(steps, matches, situation), situation);

  // The fixes are judged now, while the query's caches last.
  const diagnosis = report(steps, oneMatch(steps, element, situation), situation);
  if (!isPointedAt(situation) || shortfallsOf(element, situation.need).length) return diagnosis;
  return motionOf(element).then(motion =>
    motion ? { ...diagnosis, finding: 'notReady', reasons: [motion, ...diagnosis.reasons] } : diagnosis,
  );
}

const isPointedAt = ({ need, expectation }: Situation) => usesPointer(need) && !expectation;

function report(steps: Step[], findings: Findings, situation: Situation): Diagnosis {
  const { finding, reasons, absence, element, offers = [] } = findings;
  const fixes = offers.map(offer => reportedFix(steps, offer, situation));
  // If what was surely meant cannot take the call, another element that can is no fix.
  const isSettled = fixes[0]?.isSlip && !fixes[0].works;
  return {
    finding,
    reasons: [...new Set([...reasons, ...offers.slice(0, 1).map(offer => offer.reason)])],
    absence,
    element: element && register(element),
    fixes: isSettled ? fixes.slice(0, 1) : fixes,
  };
}

function noMatch(steps: Step[], situation: Situation): Findings {
  const fixes = repair(steps, situation);
  const offers = screen(steps, fixes, situation);
  const [nearest] = fixes;
  const [best] = offers;
  const failing = steps.slice(0, brokenLink(steps, [situation.root]) + 1);
  const absence = `There is no ${soughtBy(failing)}.`;
  // If the nearest is another record, the one that was meant is missing, and a remoter guess would only mislead.
  if (!best || best.element !== nearest?.element) {
    const other = nearest ? [describeNearest(nearest.element)] : [];
    return {
      finding: 'absent',
      absence,
      reasons: [absence, ...whatThereIs(failing, situation), ...other, ...loading()],
    };
  }

  // For a check, words that are only somewhat alike are another message, and no lead.
  const isCheck = !!situation.expectation || situation.need === 'visible';
  if (
    isCheck &&
    !best.keepsTarget &&
    !best.isSlip &&
    best.confidence < LEAST_FOR_CHECK &&
    !keepsWords(steps, best.steps)
  ) {
    return { finding: 'absent', absence, reasons: [absence, ...whatThereIs(failing, situation), ...loading()] };
  }

  // Mending the locator would only lead to the next failure.
  const { element } = best;
  const next = hindrancesOf(element, situation)
    .filter(shortfall => shortfall !== 'hidden' || !best.reason.includes('is hidden'))
    .map(shortfall => explainShortfall(shortfall, element, situation.need));
  const cover = isPointedAt(situation) && isVisible(element) && !next.length ? obstacleTo(element) : undefined;
  const reasons = [...(best.confidence < 0.6 ? [absence] : []), best.reason, ...next];
  if (cover?.blocks) reasons.push(cover.reason);
  const isOnlyHidden = isHiddenFromAria(element) && tryFind(evenIfHidden(steps), situation.root).includes(element);
  return isOnlyHidden
    ? { finding: 'notReady', reasons, element, offers: [best] }
    : { finding: 'absent', absence, reasons, element, offers };
}

/** An assertion that an element is enabled or editable holds of a hidden one too. */
function hindrancesOf(element: Element, { need, expectation }: Situation): Shortfall[] {
  const mayBeHidden = !!expectation && need !== 'visible';
  return shortfallsOf(element, need).filter(shortfall => shortfall !== 'hidden' || !mayBeHidden);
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

function severalMatches(steps: Step[], matches: Element[], situation: Situation): Findings {
  const shown = matches.filter(isVisible).length;
  const visibility =
    shown === matches.length ? '' : ` ${shown ? `Only ${shown}` : 'None'} of them ${shown > 1 ? 'are' : 'is'} visible.`;
  const reason = `${matches.length} elements match, and an action or a check needs exactly one.${visibility}`;
  const narrowed = narrow(steps, matches, MATCHES_NAMED, situation);
  const names = [...new Set(narrowed.map(({ element }) => mention(element)))];
  const rest = matches.length > narrowed.length ? ['others'] : [];
  const which = names.length > 1 ? [`They are ${listOf([...names, ...rest])}.`] : [];
  // Beside one that has the very words, those that merely contain them are other things.
  const exact = exactMatches(steps, matches, situation.root);
  const offers = narrowed
    .filter(({ element }) => !exact.size || exact.has(element))
    .map(({ share, ...match }) => ({ ...match, confidence: share, reason, keepsTarget: true, isSlip: false }));
  return { finding: 'ambiguous', reasons: [reason, ...which], offers };
}

function oneMatch(steps: Step[], element: Element, situation: Situation): Findings {
  const offers = (cover?: Element) => screen(steps, standIns(element, steps, situation, cover), situation);
  const shortfalls = hindrancesOf(element, situation);
  if (shortfalls.length) {
    const reasons = shortfalls.map(shortfall => explainShortfall(shortfall, element, situation.need));
    return { finding: shortfalls.includes('unfit') ? 'unfit' : 'notReady', reasons, element, offers: offers() };
  }
  if (awaitsOptions(element, situation)) {
    return {
      finding: 'notReady',
      reasons: [`${capitalize(mention(element))} has no options to choose from.`],
      element,
    };
  }
  const obstacle = isPointedAt(situation) ? obstacleTo(element) : undefined;
  if (!obstacle?.blocks) return { finding: 'nothing', reasons: obstacle ? [obstacle.reason] : [], element };
  return { finding: 'notReady', reasons: [obstacle.reason], element, offers: offers(obstacle.cover ?? element) };
}

/** A <select> with at most a placeholder has not been filled, which is no mistake of the call's. */
export function awaitsOptions(element: Element, { options }: Situation): boolean {
  const select = controlOf(element);
  if (!options || !isTag(select, 'select') || canSelect(select, options)) return false;
  const [first, second] = select.options;
  return !first || (!second && (!first.value || first.disabled || /^(loading|select|choose|-)/i.test(first.label)));
}
