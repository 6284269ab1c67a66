// Makes a console entry into a step.
import type { StepText } from '../generated';
import { Refusal } from '../problems';
import { Edits } from '../syntax/edits';
import { parseStep } from '../syntax/parse';
import { lacksAwait } from '../syntax/promises';
import { bindingOf, Scopes } from '../syntax/scopes';
import type { ParsedStep } from '../syntax/tree';
import { isFinderName } from '../syntax/types';
import { mendCalls } from './mend';
import { unwrapTest } from './unwrap';
import { describe } from './words';

/** Those of the console that the rewriter's own interpreter lacks. */
const GLOBALS = /^(expect|test|require|structuredClone|(set|clear)(Timeout|Interval|Immediate))$/;

export function toStep(entry: string): StepText {
  const { step, title } = unwrapTest(parseStep(entry));
  if (step.program.body.length === 0) throw new Refusal('There is no code to add.');
  new Scopes([step]);
  const edits = new Edits(step.code);
  mendCalls(step, edits);
  awaitLastCall(step, edits);
  return { description: title?.replace(/\s+/g, ' ').trim() || describe(step.program), code: edits.apply().trim() };
}

/** The console awaits an entry's last value. Whether a helper of an earlier entry gives a promise is not known here. */
function awaitLastCall({ program }: ParsedStep, edits: Edits): void {
  const last = program.body.at(-1);
  if (last?.type !== 'ExpressionStatement' || last.expression.type !== 'CallExpression') return;
  const { callee } = last.expression;
  if (callee.type !== 'Identifier' || bindingOf(callee) || lacksAwait(last.expression)) return;
  if (callee.name in globalThis || GLOBALS.test(callee.name) || isFinderName(callee.name)) return;
  edits.wrap(last.expression, 'await ');
}
