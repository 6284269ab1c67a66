// Prints what Footlight said of a case, and the figures of each half.
import { isRight, titleOf, type Case } from './case';
import type { Failure } from './failure';
import type { Verdict } from './fixes';

export interface Result {
  scenario: Case;
  failure: Failure;
  verdicts: Verdict[];
}

const firstLine = (text: string) => text.replace(/\n[^]*/, '');

export const isRightFirst = ({ scenario, failure }: Result) => isRight(scenario, failure.reasons[0] ?? '');

const isRightAnywhere = ({ scenario, failure }: Result) => failure.reasons.some(reason => isRight(scenario, reason));

export const isMiss = (result: Result) =>
  !isRightFirst(result) || result.verdicts.some(({ outcome }) => outcome !== 'works');

export function printResult(result: Result): void {
  const { scenario, failure, verdicts } = result;
  const lines = [
    `${isRightFirst(result) ? 'right' : 'WRONG'} ${titleOf(scenario)}`,
    `call: ${scenario.call}`,
    `cause: ${scenario.cause}`,
    ...failure.reasons.map(reason => `${isRight(scenario, reason) ? '✓' : '✗'} ${reason}`),
    ...(failure.reasons.length ? [] : [`✗ (no explanation) ${firstLine(failure.message)}`]),
    ...verdicts.map(
      ({ suggestion, outcome, why }) => `→ ${outcome}: ${suggestion.code}${why ? `  (${firstLine(why)})` : ''}`,
    ),
  ];
  console.log(lines.join('\n  '));
}

function row(half: string, results: Result[]): string {
  const first = results.filter(isRightFirst).length;
  const verdicts = results.flatMap(result => result.verdicts);
  const fixesThat = (outcome: Verdict['outcome']) => verdicts.filter(each => each.outcome === outcome).length;
  const lags = results.flatMap(({ failure }) => failure.lagMs ?? []).sort((a, b) => a - b);
  const cells = [
    half,
    results.length,
    `${first} (${Math.round((100 * first) / results.length)}%)`,
    results.filter(isRightAnywhere).length,
    verdicts.length,
    fixesThat('hides'),
    fixesThat('fails'),
    lags.length ? `${lags[Math.floor(lags.length / 2)]} ms` : '',
  ];
  return `| ${cells.join(' | ')} |`;
}

export function printFigures(halves: Map<string, Result[]>): void {
  console.log(
    '\n| Half | Cases | Right cause first | Right cause anywhere | Fixes | Hide a fault | Fail | Median time to answer |',
  );
  console.log('|---|---|---|---|---|---|---|---|');
  for (const [half, results] of halves) if (results.length) console.log(row(half, results));
}
