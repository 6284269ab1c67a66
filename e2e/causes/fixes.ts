// Judges a suggestion: it works, it fails, or it hides a fault.
import { SOON, type Case } from './case';
import { errorOf, type Suggestion } from './failure';
import type { Run, Stage } from './stage';

/** A fix gets longer than the failing call had, so that a busy machine does not fail it. */
const PATIENCE_MS = 2500;
/** A matcher with what it expects, up to its options. */
const EXPECTATION = /\.(not\.)?to[A-Z]\w+\(.*?(?=(, )?\{ timeout)/;
const ASSERTED = /expect\((.*)\)\.(not\.)?to[A-Z]/;
const LOCATOR = /^(page\.|context\.pages\(\)\S*?\.)?(getBy|locator\(|frameLocator\()/;

export interface Verdict {
  suggestion: Suggestion;
  outcome: 'works' | 'fails' | 'hides';
  why?: string;
}

const withoutStyle = (code: string) => code.replace(/\s/g, '').replace(/["`]/g, "'");

function keepsExpectation(call: string, entry: string): boolean {
  const expectation = EXPECTATION.exec(call)?.[0];
  // The delimiter tells toHaveCount(1) from toHaveCount(10).
  const ends = expectation?.endsWith('(') ? [''] : [',', ')'];
  return !expectation || ends.some(end => withoutStyle(entry).includes(withoutStyle(expectation + end)));
}

/** Whether the suggestion has a locator that matches something besides `subject` and what is inside it. */
async function strays(run: Run, { code, opens }: Suggestion, subject: string): Promise<boolean> {
  const locator = ASSERTED.exec(code)?.[1] ?? code.replace(/^await |\.waitFor\(.*/g, '');
  if (opens || !LOCATOR.test(locator)) return false;
  const { value } = await run(`const suggested = ${locator};
    const meant = suggested.page().${subject};
    (await suggested.count()) > (await suggested.and(meant.or(meant.locator('*'))).count())`);
  return value === true;
}

export async function judge(stage: Stage, scenario: Case, suggestion: Suggestion): Promise<Verdict> {
  const { fix, call } = scenario;
  const hides = (why: string): Verdict => ({ suggestion, outcome: 'hides', why });
  if (fix === 'none') return hides('No change of the call is right here.');
  if (!fix.mayChangeExpected && !keepsExpectation(call, suggestion.entry)) return hides('It changes what is expected.');
  return stage.fresh(scenario, async run => {
    const error = await errorOf(run, suggestion.entry.replaceAll(SOON, `{ timeout: ${PATIENCE_MS} }`));
    if (error) return { suggestion, outcome: 'fails', why: error.message };
    if (fix.subject && (await strays(run, suggestion, fix.subject))) return hides('It is about another element.');
    const wrong = fix.endState && (await errorOf(run, fix.endState, PATIENCE_MS));
    return wrong ? hides(`The end state is wrong: ${wrong.message}`) : { suggestion, outcome: 'works' };
  });
}
