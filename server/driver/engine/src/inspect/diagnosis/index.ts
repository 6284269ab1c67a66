// Says why a locator fails, and offers locators that have been tried and do not.
import { isVisible } from '../../aria/visibility';
import { native } from '../../elements/native';
import type { Step } from '../../steps';
import type { Diagnosis } from '../contract';
import { find } from '../search';
import { maskedName } from '../secrets';
import { tryFind, type Fix, type Situation } from './mend';
import { brokenLink } from './mend-chain';
import { narrow } from './narrow';
import { explainShortfall, shortfallsOf } from './needs';
import { motionOf, obstacleTo } from './reach';
import { repair } from './repair';
import { standIns } from './stand-ins';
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

function report(reasons: string[], fixes: Fix[]): Diagnosis {
  return {
    reasons: [...new Set([...reasons, ...fixes.slice(0, 1).map(fix => fix.reason)])],
    fixes: fixes.map(({ steps, confidence, reason }) => ({ locator: steps, score: confidence * BEST_SCORE, reason })),
  };
}

function noMatch(steps: Step[], situation: Situation): Diagnosis {
  const fixes = repair(steps, situation);
  const [best] = fixes;
  const failing = steps.slice(0, brokenLink(steps, [situation.root]) + 1);
  const absence = `There is no ${soughtBy(failing)}.`;
  if (!best) return report([absence, ...whatThereIs(failing, situation), ...loading()], []);

  // Mending the locator would only lead to the next failure.
  const next = shortfallsOf(best.element, situation.need)
    .filter(shortfall => shortfall !== 'hidden' || !best.reason.includes('is hidden'))
    .map(shortfall => explainShortfall(shortfall, best.element, situation.need));
  return report([...(best.confidence < 0.6 ? [absence] : []), best.reason, ...next], fixes);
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
  const fixes = narrowed.map(({ element, steps, share }) => ({ element, steps, confidence: share, reason }));
  return report([reason, ...which], fixes);
}

function oneMatch(steps: Step[], element: Element, situation: Situation): Diagnosis | Promise<Diagnosis> {
  const { need } = situation;
  const shortfalls = shortfallsOf(element, need);
  const reasons = shortfalls.map(shortfall => explainShortfall(shortfall, element, need));
  const usesPointer = need === 'action' || need === 'hover' || need === 'check';
  if (reasons.length) return report(reasons, standIns(element, steps, situation));
  if (!usesPointer) return report([], []);

  const obstacle = obstacleTo(element);
  const fixes = obstacle?.blocks ? standIns(element, steps, situation, obstacle.cover ?? element) : [];
  return motionOf(element).then(motion =>
    report(
      [motion, obstacle?.reason].filter(reason => reason !== undefined),
      fixes,
    ),
  );
}
