// Tries mends on the page, and keeps those that come down to one element, or to any for a call that takes all.
import type { Step } from '../../generated';
import { likeliest, tryFind, type Fix, type Mend, type Situation } from './mend';
import { brokenLink, mendChain } from './mend-chain';
import { narrow, STANDS_OUT } from './narrow';
import { fitness } from './needs';
import { isLargePage } from './shortlist';

const MOST_FIXES = 5;
const MENDS_TRIED = 20;
/** A wrong fix is worse than none. */
const LEAST_CONFIDENCE = 0.33;
/** Beside a good fix, one that is much less likely is only noise. */
const WORTH_SHOWING = 0.72;

/** For a locator that matches nothing. */
export function repair(steps: Step[], situation: Situation): Fix[] {
  const scopes = [situation.root];
  const broken = brokenLink(steps, scopes);
  const mends = likeliest(mendChain(steps, scopes, situation), MENDS_TRIED);
  const fixes = verify(mends, situation);

  // There may be a second mistake, further along.
  const best = fixes[0]?.confidence ?? 0;
  const halfway = mends.filter(mend => mend.confidence * 0.9 > best && brokenLink(mend.steps, scopes) > broken);
  const twice = halfway.slice(0, 2).flatMap(first =>
    mendChain(first.steps, scopes, situation).map(second => ({
      steps: second.steps,
      confidence: first.confidence * second.confidence,
      reason: `${first.reason} ${second.reason}`,
    })),
  );
  return bestOf([...fixes, ...verify(likeliest(twice, MENDS_TRIED), situation)]);
}

/** Takes the mends likeliest first, and stops once the rest cannot compete. */
export function verify(mends: Mend[], situation: Situation): Fix[] {
  const fixes: Fix[] = [];
  for (const mend of mends) {
    const bar = Math.max(LEAST_CONFIDENCE, ...fixes.map(fix => fix.confidence * WORTH_SHOWING));
    // Each try searches the page, and two better fixes are enough to tell whether the best stands out.
    const isOutdone = isLargePage(document) && fixes.filter(fix => fix.confidence >= mend.confidence).length > 1;
    if (mend.confidence < bar || isOutdone) break;
    const matches = tryFind(mend.steps, situation.root);
    const [element, another] = matches;
    if (!element) continue;
    const unique =
      another && !situation.takesAll
        ? narrow(mend.steps, matches, fixes.length ? 1 : 3, situation)
        : [{ element, steps: mend.steps, share: 1 }];
    for (const { element, steps, share } of unique) {
      const confidence = mend.confidence * share * fitness(element, situation.need);
      fixes.push({ element, steps, confidence, reason: mend.reason, mended: mend.steps, hasRival: share < STANDS_OUT });
    }
  }
  return bestOf(fixes);
}

/** One for each element. */
function bestOf(fixes: Fix[]): Fix[] {
  const ranked = likeliest(fixes, Infinity);
  const bar = Math.max(LEAST_CONFIDENCE, (ranked[0]?.confidence ?? 0) * WORTH_SHOWING);
  return ranked
    .filter((fix, index) => fix.confidence >= bar && ranked.findIndex(other => other.element === fix.element) === index)
    .slice(0, MOST_FIXES);
}
