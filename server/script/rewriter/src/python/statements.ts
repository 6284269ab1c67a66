// Translates statements.
import type * as t from '@babel/types';
import { isOnlyType } from '../syntax/strip';
import { bindingOf, globalPath, isPlaywrightModule, valueOf } from '../syntax/scopes';
import {
  bare,
  constantText,
  findOwn,
  isCall,
  isFunction,
  isMember,
  keyOf,
  namesIn,
  parentOf,
  returnsIn,
  sourceOf,
  startOf,
  stepOf,
} from '../syntax/tree';
import { assertionOf, isList, typeOf } from '../syntax/types';
import { commentLines } from '../text';
import { assertStatement, isAboutValue } from './assertions';
import { Level, refuse, string, suite, within } from './code';
import { expression, list } from './expressions';
import type { PythonFile } from './file';
import { definition } from './functions';
import { arithmetic, condition } from './operators';
import { combinedWait, endOfWait, expectation, keptWait } from './waits';

function target(node: t.Node, file: PythonFile): string {
  const isField = isMember(node) && keyOf(node) !== 'length' && /^(Data|Record)$|\[\]$/.test(typeOf(node.object) ?? '');
  return node.type === 'Identifier' || isField
    ? expression(node, file).text
    : refuse(node, 'only a variable or a plain field can be assigned');
}

function assignment(node: t.AssignmentExpression, file: PythonFile): string {
  const left = target(node.left, file);
  if (node.operator === '=') return `${left} = ${expression(node.right, file).text}`;
  if (findOwn(node.left, isCall).length) refuse(node, 'Python would make the call on the left twice');
  const operator = node.operator.slice(0, -1);
  const { text } = arithmetic(node, node.left, operator, node.right, file);
  const start = `${left} ${operator} `;
  return text.startsWith(start) ? `${left} ${operator}= ${text.slice(start.length)}` : `${left} = ${text}`;
}

/** `test.step` has no counterpart, so its title becomes a comment. */
function inlinedStep(call: t.CallExpression | t.OptionalCallExpression, file: PythonFile): string[] {
  const [title, body, options] = call.arguments;
  if (!isFunction(body) || body.params.length || options || returnsIn(body).length)
    refuse(call, 'only a `test.step` with no options, parameter or result is translated');
  const lines = body.body.type === 'BlockStatement' ? block(body.body.body, file) : effect(body.body, file);
  return [...commentLines(constantText(title) ?? '', '#'), ...lines];
}

/** An expression whose value is not used. */
export function effect(node: t.Node, file: PythonFile): string[] {
  const value = bare(node);
  const assertion = assertionOf(value);
  if (isCall(value) && assertion && isAboutValue(assertion)) return [assertStatement(value, assertion, file)];
  if (isCall(value) && globalPath(value.callee) === 'test.step') return inlinedStep(value, file);
  if (value.type === 'UpdateExpression') return [`${target(value.argument, file)} ${value.operator.charAt(0)}= 1`];
  if (value.type === 'AssignmentExpression')
    return combinedWait(value.right, value.left, file) ?? [assignment(value, file)];
  // Leaving its block has waited for it already.
  if (file.endedWaits.has(bindingOf(value))) return [];
  return combinedWait(node, undefined, file) ?? [expression(node, file).text];
}

function destructuring(pattern: t.ObjectPattern | t.ArrayPattern, init: t.Node, file: PythonFile): string[] {
  const type = typeOf(init);
  if (type !== 'Data' && (pattern.type === 'ArrayPattern' ? !isList(type) : type !== 'Record'))
    refuse(pattern, 'only plain data can be taken apart');
  const value = expression(init, file).text;
  const owner = /^\w+$/.test(value) ? value : file.newName('parts');
  const parts =
    pattern.type === 'ArrayPattern'
      ? pattern.elements.flatMap((name, at) => (name ? { name: name as t.Node, key: String(at) } : []))
      : pattern.properties.map(each => ({
          name: each.type === 'ObjectProperty' ? each.value : each,
          key: string(keyOf(each) ?? refuse(each)),
        }));
  return [
    ...(owner === value ? [] : [`${owner} = ${value}`]),
    ...parts.map(({ name, key }) => `${target(name, file)} = ${owner}[${key}]`),
  ];
}

function declaration({ id, init }: t.VariableDeclarator, file: PythonFile): string[] {
  const combined = init && combinedWait(init, id, file);
  if (combined) return combined;
  if (init && (id.type === 'ObjectPattern' || id.type === 'ArrayPattern')) return destructuring(id, init, file);
  const name = target(id, file);
  if (init && isFunction(init)) return [...definition(name, init, file), ''];
  return [`${name} = ${init ? expression(init, file).text : 'None'}`];
}

const body = (node: t.Statement, file: PythonFile) => block(node.type === 'BlockStatement' ? node.body : [node], file);
const test = (node: t.Node, file: PythonFile) => file.withDefinitions(undefined, () => condition(node, file).text);
const bindingsOf = (node: t.Node | null | undefined) =>
  node?.type === 'VariableDeclaration' && node.kind !== 'var'
    ? node.declarations.flatMap(each => namesIn(each.id)).flatMap(name => bindingOf(name) ?? [])
    : [];

function branches(node: t.IfStatement, word: string, file: PythonFile): string[] {
  const lines = suite(`${word} ${test(node.test, file)}`, body(node.consequent, file));
  if (!node.alternate) return lines;
  return [
    ...lines,
    ...(node.alternate.type === 'IfStatement'
      ? branches(node.alternate, 'elif', file)
      : suite('else', body(node.alternate, file))),
  ];
}

/** The head of `for (let i = a; i < b; i++)`, if nothing but the loop changes `i`, and nothing changes `b`. */
function countedHead({ init, test, update }: t.ForStatement, file: PythonFile): string | undefined {
  const [counter, other] = bindingsOf(init);
  const from = counter?.declaration && (parentOf(counter.declaration) as t.VariableDeclarator).init;
  if (!counter || other || !from || typeOf(from) !== 'integer' || counter.writes.length !== 1) return undefined;
  if (update?.type !== 'UpdateExpression' || update.operator !== '++' || bindingOf(update.argument) !== counter)
    return undefined;
  if (test?.type !== 'BinaryExpression' || !/^<=?$/.test(test.operator) || bindingOf(test.left) !== counter)
    return undefined;
  const isFixed =
    test.right.type === 'NumericLiteral' || (test.right.type === 'Identifier' && valueOf(test.right) !== test.right);
  if (!isFixed || typeOf(test.right) !== 'integer') return undefined;
  const start = sourceOf(from) === '0' ? '' : `${expression(from, file).text}, `;
  return `for ${file.nameOf(counter)} in range(${start}${expression(test.right, file).text}${test.operator === '<' ? '' : ' + 1'})`;
}

function loop(node: t.ForStatement, file: PythonFile): string[] {
  const head = countedHead(node, file);
  if (head) return suite(head, body(node.body, file));
  const [skip] = findOwn(node.body, each => each.type === 'ContinueStatement');
  if (skip && node.update) refuse(skip, "it would skip the loop's last clause");
  const { init, update } = node;
  const start = !init ? [] : init.type === 'VariableDeclaration' ? statement(init, file) : effect(init, file);
  return [
    ...start,
    ...suite(`while ${node.test ? test(node.test, file) : 'True'}`, [
      ...body(node.body, file),
      ...(update ? effect(update, file) : []),
    ]),
  ];
}

function loopOver(node: t.ForOfStatement, file: PythonFile): string[] {
  const item =
    node.left.type === 'VariableDeclaration' ? (node.left.declarations[0] as t.VariableDeclarator).id : node.left;
  const type = typeOf(node.right);
  const items = expression(node.right, file);
  if (node.await || !(isList(type) || type === 'Data' || type === 'string'))
    refuse(node.right, 'it is not known to be a list');
  return suite(`for ${target(item, file)} in ${within(items, Level.or)}`, body(node.body, file));
}

function attempt({ block, handler, finalizer }: t.TryStatement, file: PythonFile): string[] {
  return [
    ...suite('try', body(block, file)),
    ...(handler ? suite('except Exception', body(handler.body, file)) : []),
    ...(finalizer ? suite('finally', body(finalizer, file)) : []),
  ];
}

function raising({ argument }: t.ThrowStatement, file: PythonFile): string {
  const clause = bindingOf(argument)?.declaration;
  if (clause && parentOf(clause)?.type === 'CatchClause') return 'raise';
  const isError = argument.type === 'NewExpression' && globalPath(argument.callee) === 'Error';
  return isError
    ? `raise Exception(${list(argument.arguments.slice(0, 1), file)})`
    : refuse(argument, 'only `new Error(…)` can be thrown');
}

function statement(node: t.Node, file: PythonFile): string[] {
  if (isOnlyType(node)) return [];
  switch (node.type) {
    case 'EmptyStatement':
      return [];
    case 'ExpressionStatement':
      return effect(node.expression, file);
    case 'VariableDeclaration':
      return /using/.test(node.kind) ? refuse(node) : node.declarations.flatMap(each => declaration(each, file));
    case 'FunctionDeclaration':
      return [...definition(target(node.id as t.Identifier, file), node, file), ''];
    case 'BlockStatement':
      return block(node.body, file);
    case 'IfStatement':
      return branches(node, 'if', file);
    case 'WhileStatement':
      return suite(`while ${test(node.test, file)}`, body(node.body, file));
    case 'ForStatement':
      return file.inScope(bindingsOf(node.init), () => loop(node, file));
    case 'ForOfStatement':
      return file.inScope(bindingsOf(node.left), () => loopOver(node, file));
    case 'TryStatement':
      return attempt(node, file);
    case 'ThrowStatement':
      return [raising(node, file)];
    case 'ReturnStatement':
      return [node.argument ? `return ${expression(node.argument, file).text}` : 'return'];
    case 'BreakStatement':
    case 'ContinueStatement':
      return node.label
        ? refuse(node, 'Python has no labels')
        : [node.type === 'BreakStatement' ? 'break' : 'continue'];
    case 'ImportDeclaration':
      return node.importKind === 'type' || isPlaywrightModule(node.source.value)
        ? []
        : refuse(node, 'Python cannot import JavaScript');
    default:
      return refuse(node);
  }
}

/** A refused statement is noted and left out, so that the problems after it are found too. */
function guarded(node: t.Node, file: PythonFile, translate: () => string[]): string[] {
  const definitions: string[] = [];
  const lines = file.problems.attempt(stepOf(node).index, () => file.withDefinitions(definitions, translate)) ?? [];
  const comments = (node.leadingComments ?? []).flatMap(each =>
    commentLines(each.value.replace(/^\s*\*+ ?/gm, ''), '#'),
  );
  return [...(file.headings.get(node) ?? []), ...comments, ...definitions, ...lines];
}

/** JavaScript lets a function be called above its declaration. */
export function hoistFunctions(statements: t.Statement[]): t.Statement[] {
  const isEarly = (node: t.Node) =>
    node.type === 'FunctionDeclaration' &&
    Boolean(
      bindingOf(node.id ?? undefined)?.uses.some(use => stepOf(use) === stepOf(node) && startOf(use) < startOf(node)),
    );
  return [...statements.filter(isEarly), ...statements.filter(node => !isEarly(node))];
}

export function sequence(statements: t.Node[], file: PythonFile): string[] {
  const lines: string[] = [];
  for (let at = 0; at < statements.length; at++) {
    const node = statements[at] as t.Node;
    const wait = keptWait(node);
    if (!wait) {
      lines.push(...guarded(node, file, () => statement(node, file)));
      continue;
    }
    const { binding, call } = wait;
    file.waits.add(binding);
    lines.push(
      ...guarded(node, file, () => {
        if (binding.writes.length || !binding.uses.length)
          refuse(node, 'Python always waits for the event, so the promise must be awaited');
        return [`with ${expectation(call, file)} as ${file.nameOf(binding)}:`];
      }),
    );
    const end = endOfWait(statements, at);
    lines.push(...suite('', sequence(statements.slice(at + 1, end), file)).slice(1));
    file.endedWaits.add(binding);
    at = end - 1;
  }
  return lines;
}

export function block(statements: t.Statement[], file: PythonFile): string[] {
  return file.inScope(statements.flatMap(bindingsOf), () => sequence(hoistFunctions(statements), file));
}
