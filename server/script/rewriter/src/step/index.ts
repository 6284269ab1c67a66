// Makes a console entry into a step.
import type { Step } from '../contract';
import { Refusal } from '../problems';
import { Edits } from '../syntax/edits';
import { parseStep } from '../syntax/parse';
import { Scopes } from '../syntax/scopes';
import { mendCalls } from './mend';
import { unwrapTest } from './unwrap';
import { describe } from './words';

export function toStep(entry: string): Step {
  const { step, title } = unwrapTest(parseStep(entry));
  if (step.program.body.length === 0) throw new Refusal('There is no code to add.');
  new Scopes([step]);
  const edits = new Edits(step.code);
  mendCalls(step, edits);
  return { description: title?.replace(/\s+/g, ' ').trim() || describe(step.program), code: edits.apply().trim() };
}
