// Makes real apps fail in many ways, and counts how often Footlight names the cause and whether its fixes are honest.
// Usage: node --import tsx e2e/causes/bench.ts [--half tuning|held-out] [--only REGEX] [--verbose]
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { messageOf } from '../support/engine';
import { runMain } from '../support/main';
import { isRight, titleOf, type Case } from './case';
import { failureOf } from './failure';
import { judge, type Verdict } from './fixes';
import { HELD_OUT } from './held-out';
import { isMiss, isRightFirst, printFigures, printResult, type Result } from './report';
import { withStage, type Stage } from './stage';
import { TUNING } from './tuning';

const BAR = 0.9;
const HALVES = new Map([
  ['tuning', TUNING],
  ['held-out', HELD_OUT],
]);

function checkCases(): void {
  for (const trait of ['kind', 'app'] as const) {
    const mixOf = (cases: Case[]) => cases.map(scenario => scenario[trait]).sort();
    if (!isDeepStrictEqual(mixOf(TUNING), mixOf(HELD_OUT))) throw new Error(`The halves differ in their ${trait}s.`);
  }
  const lax = [...TUNING, ...HELD_OUT].find(scenario => isRight(scenario, scenario.call));
  if (lax) throw new Error(`${titleOf(lax)}: a reason that only repeats the call would count as right.`);
}

async function resultOf(stage: Stage, scenario: Case): Promise<Result> {
  const failure = await failureOf(stage, scenario);
  const verdicts: Verdict[] = [];
  for (const suggestion of failure.suggestions) verdicts.push(await judge(stage, scenario, suggestion));
  return { scenario, failure, verdicts };
}

const meetsBar = (results: Result[]) =>
  results.filter(isRightFirst).length >= BAR * results.length &&
  results.every(({ verdicts }) => verdicts.every(({ outcome }) => outcome !== 'hides'));

await runMain(async () => {
  const { values } = parseArgs({
    options: { half: { type: 'string' }, only: { type: 'string', default: '' }, verbose: { type: 'boolean' } },
  });
  checkCases();
  const only = new RegExp(values.only);
  const chosen = [...HALVES]
    .filter(([half]) => half === (values.half ?? half))
    .map(([half, cases]) => ({ half, cases: cases.filter(scenario => only.test(titleOf(scenario))) }));
  if (!chosen.some(({ cases }) => cases.length))
    throw new Error('No case matches. The halves are tuning and held-out.');

  const halves = new Map<string, Result[]>();
  let invalid = 0;
  await withStage(async stage => {
    for (const { half, cases } of chosen) {
      const results: Result[] = [];
      halves.set(half, results);
      // Whoever tunes should not see the held-out cases by accident.
      const isListed = half === (values.half ?? 'tuning');
      for (const scenario of cases) {
        try {
          const result = await resultOf(stage, scenario);
          results.push(result);
          if (isListed && (values.verbose || isMiss(result))) printResult(result);
        } catch (error) {
          invalid++;
          console.error(`INVALID ${half} ${titleOf(scenario)}\n  ${messageOf(error)}`);
        }
      }
    }
  });
  if (invalid) throw new Error(`There are no figures, because ${invalid} of the cases did not run as written.`);
  printFigures(halves);
  return [...halves.values()].every(meetsBar) ? 0 : 1;
});
