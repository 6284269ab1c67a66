// Translates operators and conversions, whose rules differ most between the two languages.
import type * as t from '@babel/types';
import { isApiType } from '../../../runtime/src/language/api/members';
import { isEnvironmentRead } from '../syntax/scopes';
import { bare, constantText, isMember, parentOf, pathOf, uncast } from '../syntax/tree';
import { isList, isNullable, isNumeric, typeOf } from '../syntax/types';
import { escapeText, lookUp } from '../text';
import { atom, type Code, comparison, Level, negate, refuse, string, within } from './code';
import { expression, field } from './expressions';
import type { PythonFile } from './file';

const ARITHMETIC: Record<string, number> = { '+': Level.sum, '-': Level.sum, '*': Level.product, '/': Level.product };

const isSureText = (node: t.Node) => typeOf(node) === 'string' && !isNullable(node);
const hasPythonTruth = (node: t.Node) =>
  /^(string|integer|boolean|null)$/.test(typeOf(node) ?? '') || isApiType(typeOf(node));

/** JavaScript's `String(node)`. */
export function asText(node: t.Node, file: PythonFile): Code {
  const type = typeOf(node);
  const code = expression(node, file);
  if (isSureText(node)) return code;
  if (!type || isApiType(type.replace('[]', '')) || /^(RegExp|Error)/.test(type) || pathOf(node) === 'undefined')
    refuse(node, 'Python would write it as another text');
  return atom(`${type === 'integer' ? 'str' : file.helper('as_text')}(${code.text})`);
}

/** A value whose missing field is `None`, and not an error. */
function lenient(node: t.Node, file: PythonFile): Code {
  const value = uncast(node);
  return isMember(value) ? field(value, file, true) : expression(value, file);
}

/** An expression that is true for Python when `node` is true for JavaScript. */
export function condition(node: t.Node, file: PythonFile): Code {
  if (node.type === 'LogicalExpression' && node.operator !== '??')
    return logic(node.operator, condition(node.left, file), condition(node.right, file));
  const code = lenient(node, file);
  return hasPythonTruth(node) ? code : atom(`${file.helper('is_truthy')}(${code.text})`);
}

function logic(operator: '&&' | '||', left: Code, right: Code): Code {
  const [word, level] = operator === '&&' ? ['and', Level.and] : ['or', Level.or];
  return { text: `${within(left, level)} ${word} ${within(right, level)}`, level };
}

export function logical(node: t.LogicalExpression, file: PythonFile): Code {
  const left = lenient(node.left, file);
  const right = (parentOf(node)?.type === 'LogicalExpression' ? lenient : expression)(node.right, file);
  if (node.operator !== '??' && hasPythonTruth(node.left)) return logic(node.operator, left, right);
  if (node.operator === '??' && isEnvironmentRead(node.left) && constantText(node.right) !== undefined)
    return atom(left.text.replace(/\)$/, () => `, ${right.text})`));
  // The left side is evaluated once.
  const name = /^\w+$/.test(left.text) ? left.text : file.newName('found');
  const first = name === left.text ? name : `(${name} := ${left.text})`;
  const test =
    node.operator === '??'
      ? `${first} is not None`
      : `${node.operator === '&&' ? 'not ' : ''}${file.helper('is_truthy')}(${first})`;
  return { text: `${name} if ${test} else ${right.text}`, level: Level.choice };
}

/** JavaScript's `left === right`. */
export function identity(left: t.Node, right: t.Node, isNegated: boolean, file: PythonFile): Code {
  const [leftType, rightType] = [typeOf(left), typeOf(right)];
  if (pathOf(left) === 'undefined' || pathOf(right) === 'undefined')
    return definedness(pathOf(left) === 'undefined' ? right : left, isNegated, file);
  const [a, b] = [left, right].map(side => within(expression(side, file), Level.sum));
  const types = [leftType, rightType];
  if (
    types.includes('null') ||
    types.includes('boolean') ||
    types.some(type => isList(type) || type === 'Record' || isApiType(type))
  )
    return comparison(`${a} ${isNegated ? 'is not' : 'is'} ${b}`);
  // Python takes True for 1 and False for 0.
  const isSafeNumber = (node: t.Node) => node.type === 'NumericLiteral' && node.value !== 0 && node.value !== 1;
  if (types.includes('string') || types.every(isNumeric) || isSafeNumber(left) || isSafeNumber(right))
    return comparison(`${a} ${isNegated ? '!=' : '=='} ${b}`);
  const same = atom(`${file.helper('is_same')}(${a}, ${b})`);
  return isNegated ? negate(same) : same;
}

/** Python has one `None` for null and undefined, so only a missing field can be told. */
export function definedness(node: t.Node, isDefined: boolean, file: PythonFile): Code {
  const value = uncast(node);
  if (
    !isMember(value) ||
    !(isEnvironmentRead(value) || /^(Data|Record)$/.test(typeOf(value.object) ?? '')) ||
    (value.computed && typeOf(value.property) !== 'string')
  )
    refuse(node, 'Python cannot tell undefined from null');
  const key = value.computed ? within(expression(value.property, file)) : string(pathOf(value.property) ?? '');
  const owner = isEnvironmentRead(value) ? `${file.module('os')}.environ` : within(expression(value.object, file));
  return comparison(`${key} ${isDefined ? 'in' : 'not in'} ${owner}`);
}

/** Python raises an error for plain values of the wrong kind, where JavaScript would convert them. */
function number(node: t.Node, least: number, file: PythonFile): string {
  if (!isNumeric(typeOf(node)) && typeOf(node) !== 'Data')
    refuse(node, 'it is not known to be a number; put it in `Number()`');
  return within(expression(node, file), least);
}

export function order(left: t.Node, operator: string, right: t.Node, file: PythonFile): Code {
  return comparison(`${number(left, Level.sum, file)} ${operator} ${number(right, Level.sum, file)}`);
}

export function arithmetic(node: t.Node, left: t.Node, operator: string, right: t.Node, file: PythonFile): Code {
  if (operator === '+' && typeOf(node) === 'string')
    return { text: [left, right].map(side => within(asText(side, file), Level.sum)).join(' + '), level: Level.sum };
  // Python's own remainder has the sign of the divisor.
  if (operator === '%') return atom(`${file.module('math')}.fmod(${number(left, 0, file)}, ${number(right, 0, file)})`);
  const level = lookUp(ARITHMETIC, operator) ?? refuse(node, `the \`${operator}\` operator has no translation`);
  return { text: `${number(left, level, file)} ${operator} ${number(right, level + 1, file)}`, level };
}

export function binary(node: t.BinaryExpression, file: PythonFile): Code {
  const { left, operator, right } = node;
  if (/^[<>]=?$/.test(operator)) return order(left, operator, right, file);
  if (!/^[=!]==?$/.test(operator)) return arithmetic(node, left, operator, right, file);
  const isNegated = operator.startsWith('!');
  if (operator.length === 2 && typeOf(right) === 'null')
    return comparison(`${within(lenient(left, file), Level.sum)} ${isNegated ? 'is not' : 'is'} None`);
  const areAlike =
    [left, right].every(side => typeOf(side) === 'string') || [left, right].every(side => isNumeric(typeOf(side)));
  if (operator.length === 2 && !areAlike) refuse(node, `\`${operator}\` converts its operands; use \`${operator}=\``);
  return identity(left, right, isNegated, file);
}

export function unary(node: t.UnaryExpression, file: PythonFile): Code {
  if (node.operator === '!') return negate(condition(node.argument, file));
  if (node.operator !== '-') refuse(node, `the \`${node.operator}\` operator has no translation`);
  return { text: `-${number(node.argument, Level.atom, file)}`, level: Level.sign };
}

export function template({ quasis, expressions }: t.TemplateLiteral, file: PythonFile): Code {
  const texts = quasis.map(each => each.value.cooked ?? '');
  const values = expressions.map(each => asText(each, file));
  if (values.length === 0) return atom(string(texts.join('')));
  const slots = values.map(({ text }, at) =>
    typeOf(bare(expressions[at] as t.Node)) === 'integer' ? text.slice('str('.length, -1) : text,
  );
  // Before Python 3.12, the code in an f-string may hold none of these.
  if (slots.every(slot => !/['\\{}#:!]/.test(slot))) {
    const parts = texts.map(text => escapeText(text, '"').replace(/[{}]/g, '$&$&'));
    return atom(
      `f"${parts.map((part, at) => (at ? `{${slots[at - 1]?.replaceAll('"', "'")}}${part}` : part)).join('')}"`,
    );
  }
  const pieces = texts.flatMap((text, at) => [
    ...(text ? [string(text)] : []),
    ...values.slice(at, at + 1).map(value => within(value, Level.sum)),
  ]);
  return { text: pieces.join(' + '), level: Level.sum };
}
