// Pieces of Python, and the brackets that they need around them.
import type { Node } from '@babel/types';
import { Refusal } from '../problems';
import { sourceOf } from '../syntax/tree';
import { excerpt, quote } from '../text';

/** From the loosest binding to the tightest. */
export const Level = { choice: 0, or: 1, and: 2, not: 3, comparison: 4, sum: 5, product: 6, sign: 7, atom: 8 };

export interface Code {
  text: string;
  level: number;
}

export const atom = (text: string): Code => ({ text, level: Level.atom });
export const comparison = (text: string): Code => ({ text, level: Level.comparison });
export const within = ({ text, level }: Code, least = Level.atom) => (level < least ? `(${text})` : text);
export const negate = (code: Code): Code => ({ text: `not ${within(code, Level.sum)}`, level: Level.not });
export const string = (text: string) => quote(text, '"');

export const indent = (lines: string[]) => lines.map(line => line && `    ${line}`);

/** A compound statement. */
export function suite(head: string, body: string[]): string[] {
  const hasStatement = body.some(line => line && !line.startsWith('#'));
  return [`${head}:`, ...indent(hasStatement ? body : [...body, 'pass'])];
}

export function refuse(node: Node, reason = 'there is no translation for it'): never {
  throw Refusal.at(node, `\`${excerpt(sourceOf(node))}\` cannot be put into Python: ${reason}.`);
}
