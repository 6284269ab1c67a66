// Takes the body out of a pasted `test(…)`.
import type * as t from '@babel/types';
import { Refusal } from '../problems';
import { Edits, mapLines } from '../syntax/edits';
import { parseStep } from '../syntax/parse';
import { FIXTURES, isPlaywrightModule, LIBRARY_NAMES } from '../syntax/scopes';
import {
  type Call,
  constantText,
  endOf,
  isCall,
  isFunction,
  keyOf,
  namesIn,
  type ParsedStep,
  pathOf,
  sourceOf,
  startOf,
} from '../syntax/tree';

function callOf(statement: t.Statement): Call | undefined {
  return statement.type === 'ExpressionStatement' && isCall(statement.expression) ? statement.expression : undefined;
}

/** Whether it only imports or requires what the console has anyway. */
function importsGlobals(statement: t.Statement): boolean {
  const areGlobals = (names: t.Identifier[]) => names.every(({ name }) => LIBRARY_NAMES.includes(name));
  if (statement.type === 'ImportDeclaration')
    return isPlaywrightModule(statement.source.value) && areGlobals(statement.specifiers.map(each => each.local));
  if (statement.type !== 'VariableDeclaration') return false;
  return statement.declarations.every(
    ({ id, init }) =>
      init?.type === 'CallExpression' &&
      pathOf(init.callee) === 'require' &&
      isPlaywrightModule(constantText(init.arguments[0]) ?? '') &&
      areGlobals(namesIn(id)),
  );
}

/** Every other line keeps its number. */
export function withoutGlobalImports(step: ParsedStep): ParsedStep {
  const imports = step.program.body.filter(importsGlobals);
  const edits = new Edits(step.code);
  for (const node of imports) edits.replace(startOf(node), endOf(node), sourceOf(node).replace(/[^\n]/g, ''));
  return imports.length ? parseStep(edits.apply(), step.index) : step;
}

function bodyOf(test: t.Function, code: string): string {
  const [fixtures, info] = test.params;
  const fields = fixtures?.type === 'ObjectPattern' ? fixtures.properties : [];
  const odd = info ?? fields.find(field => !FIXTURES.includes(keyOf(field) ?? '') || sourceOf(field) !== keyOf(field));
  if (odd) throw Refusal.at(odd, `A step cannot take \`${sourceOf(odd)}\`. It has only ${FIXTURES.join(', ')}.`);
  if (test.body.type !== 'BlockStatement') return sourceOf(test.body);
  const inside = code.slice(startOf(test.body) + 1, endOf(test.body) - 1);
  const margin = /\n([ \t]*)\S/.exec(inside)?.[1] ?? '';
  return mapLines(inside, line => (line.startsWith(margin) ? line.slice(margin.length) : line)).trim();
}

/** `title` is the pasted test's, if there is one. */
export function unwrapTest(step: ParsedStep): { step: ParsedStep; title?: string } {
  const declarations = step.program.body.flatMap(statement => {
    const call = callOf(statement);
    const path = pathOf(call?.callee) ?? '';
    const isTest = /^test(\.(only|skip|fixme|fail))?$/.test(path) && constantText(call?.arguments[0]) !== undefined;
    return call && (isTest || /^test\.(describe|before|after|use)/.test(path)) ? [{ statement, call, isTest }] : [];
  });
  const [first] = declarations;
  if (!first) return { step };
  const extra = declarations.find(each => !each.isTest || each !== first);
  const body = first.call.arguments.at(-1);
  if (extra || !isFunction(body))
    throw Refusal.at(
      (extra ?? first).call,
      'A step can hold the body of one test, but not several tests, groups, hooks or `test.use`.',
    );

  const { code, program, index } = step;
  let text = '';
  let position = 0;
  for (const statement of program.body.filter(each => each === first.statement || importsGlobals(each))) {
    text += code.slice(position, startOf(statement)) + (statement === first.statement ? bodyOf(body, code) : '');
    position = endOf(statement);
  }
  return { step: parseStep((text + code.slice(position)).trim(), index), title: constantText(first.call.arguments[0]) };
}
