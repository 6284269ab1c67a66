// Parses the code of a step as TypeScript.
import { parse } from '@babel/parser';
import { Refusal } from '../problems';
import { adopt, type ParsedStep } from './tree';

/** The console allows these. */
const TOLERATED = new Set(['VarRedeclaration']);

export function parseStep(code: string, index?: number): ParsedStep {
  try {
    const { program, errors } = parse(code, { sourceType: 'module', plugins: ['typescript'], errorRecovery: true });
    const error = errors?.find(each => !TOLERATED.has(each.reasonCode));
    if (error) throw error;
    return adopt({ index, code, program });
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const { loc } = error as { loc?: { line: number } };
    throw new Refusal(`This is not valid JavaScript: ${error.message.replace(/ \(\d+:\d+\)$/, '')}`, loc?.line, index);
  }
}
