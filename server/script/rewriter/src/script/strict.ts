// Adds the marks without which plain JavaScript fails strict type-checking.
import type * as t from '@babel/types';
import type { Edits } from '../syntax/edits';
import { bindingOf, globalPath, isCaptured, isEnvironmentRead, runsInPage } from '../syntax/scopes';
import {
  endOf,
  functionAround,
  isCall,
  isFunction,
  isMember,
  keyOf,
  ofType,
  parentOf,
  startOf,
  stepOf,
  walk,
} from '../syntax/tree';
import { isNullable, typeOf } from '../syntax/types';

const canBeNullable = ofType('Identifier', 'AwaitExpression', 'CallExpression');
const passesValueOn = ofType('ArrayExpression', 'ReturnStatement', 'ArrowFunctionExpression');

/** Whether the code around it deals with a missing value by itself. */
function mayBeMissing(node: t.Node): boolean {
  const parent = parentOf(node);
  if (isMember(parent)) return Boolean(parent.optional);
  if (isCall(parent)) return /^(expect|console|String$|Number$)/.test(globalPath(parent.callee) ?? '');
  if (parent?.type === 'LogicalExpression') return parent.left === node;
  if (parent?.type === 'AssignmentExpression') return parent.left === node || !isEnvironmentRead(node);
  if (parent?.type === 'VariableDeclarator')
    return parent.id === node || (parent.id.type === 'Identifier' && !isEnvironmentRead(node));
  if (parent?.type === 'ObjectProperty') return parent.shorthand || parentOf(parent)?.type === 'ObjectPattern';
  return !passesValueOn(parent);
}

function needsNonNull(node: t.Node, secrets: string[]): boolean {
  if (!isEnvironmentRead(node)) return canBeNullable(node) && !mayBeMissing(node) && isNullable(node);
  // The check at the start of the test narrows a secret's type, but not within a function.
  return !mayBeMissing(node) && (!secrets.includes(keyOf(node) ?? '') || Boolean(functionAround(node)));
}

function markNonNull(node: t.Node, edits: Edits): void {
  if (node.type !== 'AwaitExpression') edits.wrap(node, '', '!');
  else if (!node.extra?.parenthesized) edits.wrap(node, '(', ')!');
  else {
    const closing = stepOf(node).code.indexOf(')', endOf(node));
    edits.replace(closing, closing + 1, ')!');
  }
}

/** A function that is not written where it is passed gets no types for its parameters from there. */
function annotateParameters(node: t.Function, edits: Edits, apiTypes: Set<string>): void {
  const parent = parentOf(node);
  const isNamed = parent?.type === 'VariableDeclarator' && !(parent.id as t.Identifier).typeAnnotation;
  if (!isNamed && node.type !== 'FunctionDeclaration' && node.type !== 'ClassMethod') return;
  for (const parameter of node.params) {
    if (/^(AssignmentPattern|TSParameterProperty)$/.test(parameter.type) || (parameter as t.Identifier).typeAnnotation)
      continue;
    const inferred = typeOf(parameter) ?? '';
    const isApi = /^(Page|Locator|Route|Dialog|Download|BrowserContext|FrameLocator)$/.test(inferred);
    if (isApi) apiTypes.add(inferred);
    const type = parameter.type === 'RestElement' ? 'any[]' : isApi ? inferred : 'any';
    const isBare = !stepOf(node).code.slice(startOf(node), startOf(parameter)).includes('(');
    edits.wrap(parameter, isBare ? '(' : '', `: ${type}${isBare ? ')' : ''}`);
  }
}

/** TypeScript follows what goes into `[]` or an empty variable, except from within a function. */
function annotateVariable({ id, init }: t.VariableDeclarator, edits: Edits): void {
  const binding = bindingOf(id);
  if (id.type !== 'Identifier' || id.typeAnnotation || !binding) return;
  if (init?.type === 'ObjectExpression' && init.properties.length === 0)
    return edits.wrap(id, '', ': Record<string, any>');
  if (!isCaptured(binding) || /^For(Of|In)/.test(parentOf(parentOf(parentOf(id) as t.Node) as t.Node)?.type ?? ''))
    return;
  if (!init || init.type === 'NullLiteral') edits.wrap(id, '', ': any');
  else if (init.type === 'ArrayExpression' && init.elements.length === 0)
    edits.wrap(id, '', typeOf(id) === 'string[]' ? ': string[]' : ': any[]');
}

/** Adds the Playwright types that it names to `apiTypes`. */
export function satisfyStrictMode(program: t.Program, secrets: string[], edits: Edits, apiTypes: Set<string>): void {
  walk(program, node => {
    if (runsInPage(node) || node.type === 'ImportDeclaration') return false;
    if (isFunction(node)) annotateParameters(node, edits, apiTypes);
    else if (node.type === 'VariableDeclarator') annotateVariable(node, edits);
    else if (needsNonNull(node, secrets)) markNonNull(node, edits);
    return true;
  });
}
