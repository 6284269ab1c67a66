// Makes what the console accepts into code that a test file accepts. Every line keeps its number.
import type * as t from '@babel/types';
import type { StepText } from '../generated';
import { type Problems, Refusal } from '../problems';
import { Edits } from '../syntax/edits';
import { parseStep } from '../syntax/parse';
import { lacksAwait } from '../syntax/promises';
import { type Binding, bindingOf, isCaptured, runsInPage, Scopes, statementOf } from '../syntax/scopes';
import {
  endOf,
  isCall,
  isCast,
  isMember,
  ofType,
  parentOf,
  type ParsedStep,
  sourceOf,
  startOf,
  stepOf,
  walk,
} from '../syntax/tree';
import { isBareFinder } from '../syntax/types';
import { commentFor } from './comment';
import { unwrapTest, withoutGlobalImports } from './unwrap';

const takesSemicolon = ofType(
  'ExpressionStatement',
  'ReturnStatement',
  'ThrowStatement',
  'BreakStatement',
  'ContinueStatement',
  'DoWhileStatement',
  'VariableDeclaration',
  'ImportDeclaration',
  'TSTypeAliasDeclaration',
);

/** Playwright's names in Python and C#, which may well parse as JavaScript. */
const FOREIGN = /^(get_by_|(not_)?to_(be|have|contain)_|wait_for_|select_option$|frame_locator$|GetBy|[A-Z]\w+Async$)/;

function lacksSemicolon(node: t.Node): boolean {
  if (!takesSemicolon(node) || sourceOf(node).endsWith(';')) return false;
  return node.type !== 'VariableDeclaration' || !parentOf(node)?.type.startsWith('For');
}

/** Whether `await` before it would take in what follows it too. */
function isContinued(node: t.Node): boolean {
  const parent = parentOf(node);
  if (node.extra?.parenthesized) return false;
  if (isMember(parent)) return parent.object === node;
  if (parent?.type === 'BinaryExpression') return parent.operator === '**';
  return isCall(parent) ? parent.callee === node : isCast(parent) && parent.type === 'TSNonNullExpression';
}

/** Adds `page.`, `await` and semicolons. The step's names must have been tied to their declarations. */
export function mendCalls({ program }: ParsedStep, edits: Edits): void {
  walk(program, node => {
    if (runsInPage(node)) return false;
    if (isMember(node) && !node.computed && node.property.type === 'Identifier' && FOREIGN.test(node.property.name))
      throw Refusal.at(node, `\`${node.property.name}\` is of another language than JavaScript.`);
    if (lacksSemicolon(node)) edits.wrap(node, '', ';');
    if (lacksAwait(node)) edits.wrap(node, isContinued(node) ? '(await ' : 'await ', isContinued(node) ? ')' : '');
    if (isBareFinder(node)) edits.wrap(node, 'page.');
    return true;
  });
}

/** `const a = 1`, as opposed to a pattern, a function or several names at once. */
function simpleDeclaration({ declaration }: Binding) {
  const statement = declaration && statementOf(declaration);
  if (statement?.type !== 'VariableDeclaration' || statement.declarations.length > 1) return undefined;
  const [{ id, init }] = statement.declarations as [t.VariableDeclarator];
  return id === declaration && init ? { statement, init } : undefined;
}

/**
 * A name that is declared again usually becomes a second variable. But a function from before must see the new value, as
 * it does in the console, so there the declaration becomes an assignment.
 */
function mendDeclarations(scopes: Scopes, editsOf: (node: t.Node) => Edits, problems: Problems): void {
  const originals = new Map<Binding, Binding>();
  const assigned = new Set<Binding>();
  for (const binding of scopes.shared) {
    const { declaration, replaces, name } = binding;
    const original = replaces && (originals.get(replaces) ?? replaces);
    if (!declaration || !original || !isCaptured(original) || statementOf(declaration)?.type === 'ImportDeclaration') {
      if (binding.writes.length) assigned.add(binding);
      continue;
    }
    const simple = simpleDeclaration(binding);
    if (!simple || (original.declaration && statementOf(original.declaration)?.type !== 'VariableDeclaration')) {
      problems.add(
        Refusal.at(
          declaration,
          `\`${name}\` is declared again, but an earlier function uses it. Rename one of the two.`,
        ),
      );
      continue;
    }
    editsOf(declaration).replace(startOf(simple.statement), endOf(declaration), name);
    originals.set(binding, original);
    assigned.add(original);
  }
  const statements = new Set([...assigned].map(({ declaration }) => declaration && statementOf(declaration)));
  for (const statement of statements) {
    if (statement?.type === 'VariableDeclaration' && statement.kind === 'const')
      editsOf(statement).replace(startOf(statement), startOf(statement) + 'const'.length, 'let');
  }
}

/** Declares the name in `total = 1`, and drops `export`, which cannot stand in a function. */
function mendTopLevel({ program }: ParsedStep, edits: Edits, declared: Set<string>): void {
  for (const statement of program.body) {
    if (statement.type === 'ExportNamedDeclaration' && statement.declaration)
      edits.replace(startOf(statement), startOf(statement.declaration));
    else if (statement.type.startsWith('Export')) throw Refusal.at(statement, 'A step cannot export anything.');
    const value = statement.type === 'ExpressionStatement' ? statement.expression : undefined;
    if (value?.type !== 'AssignmentExpression' || value.operator !== '=' || value.extra?.parenthesized) continue;
    if (value.left.type !== 'Identifier' || bindingOf(value.left) || declared.has(value.left.name)) continue;
    declared.add(value.left.name);
    edits.wrap(statement, 'let ');
  }
}

export interface MendedStep extends ParsedStep {
  /** Its description, or nothing if that only repeats its code. */
  comment: string;
}

/** The steps that parse, mended, with their names tied to their declarations. */
export function mendSteps(steps: StepText[], problems: Problems): { steps: MendedStep[]; scopes: Scopes } {
  const parsed = steps.flatMap(({ code, description }, index) => {
    if (!code.trim())
      problems.add(new Refusal(`"${description}" has no code yet. Run the step once, or write its code.`), index);
    return problems.attempt(index, () => withoutGlobalImports(unwrapTest(parseStep(code, index)).step)) ?? [];
  });
  const edits = new Map(parsed.map(step => [step, new Edits(step.code)]));
  const editsOf = (node: t.Node) => edits.get(stepOf(node)) as Edits;
  const scopes = new Scopes(parsed);
  mendDeclarations(scopes, editsOf, problems);
  const declared = new Set<string>();
  const mended = parsed.flatMap(step => {
    const own = editsOf(step.program);
    const description = steps[step.index ?? 0]?.description ?? '';
    const result = problems.attempt(step.index, () => {
      mendTopLevel(step, own, declared);
      mendCalls(step, own);
      const comment = commentFor(description, step.code, step.program);
      const code = own.apply();
      return Object.assign(code === step.code ? step : parseStep(code, step.index), { comment });
    });
    return result ?? [];
  });
  const isUnchanged = parsed.every((step, at) => step === mended[at]);
  return { steps: mended, scopes: isUnchanged ? scopes : new Scopes(mended) };
}
