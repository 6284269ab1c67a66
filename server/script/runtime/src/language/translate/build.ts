// Shorthands for the nodes that translation makes. Each takes the span of the text that it stands for.
import { at, Misunderstood, type Expression, type Field, type Node, type Span, type Statement } from '../syntax/tree';

export const text = (span: Span, value: string): Expression => at(span, { kind: 'string', value });
export const array = (span: Span, items: Expression[]): Expression => at(span, { kind: 'array', items });
export const object = (span: Span, fields: Field[]): Node<'object'> => at(span, { kind: 'object', fields });
export const field = (name: string, value: Expression): Field => ({ key: text(value, name), value });
export const statementOf = (value: Expression): Statement => at(value, { kind: 'expression', value });

export function constant(span: Span, value: number | boolean | null | undefined): Expression {
  return at(span, { kind: 'constant', value });
}

export function member(span: Span, owner: Expression, name: string): Node<'member'> {
  return at(span, { kind: 'member', object: owner, name });
}

/** A name, or several with dots between them. */
export function path(span: Span, dotted: string): Expression {
  const [name = '', ...rest] = dotted.split('.');
  return rest.reduce<Expression>((owner, each) => member(span, owner, each), at(span, { kind: 'name', name }));
}

export function call(span: Span, callee: Expression | string, ...args: Expression[]): Node<'call'> {
  return at(span, { kind: 'call', callee: typeof callee === 'string' ? path(span, callee) : callee, args });
}

export function method(span: Span, owner: Expression, name: string, ...args: Expression[]): Node<'call'> {
  return call(span, member(span, owner, name), ...args);
}

export function index(span: Span, owner: Expression, key: Expression): Expression {
  return at(span, { kind: 'index', object: owner, index: key });
}

export function unary(span: Span, operator: string, operand: Expression): Expression {
  return at(span, { kind: 'unary', operator, operand });
}

export function binary(span: Span, left: Expression, operator: string, right: Expression): Expression {
  return at(span, { kind: 'binary', operator, left, right });
}

export function awaited(node: Expression): Expression {
  return unawaited(node) === node ? unary(node, 'await', node) : node;
}

export function unawaited(node: Expression): Expression {
  return node.kind === 'unary' && node.operator === 'await' ? node.operand : node;
}

export function lowerFirst(name: string): string {
  return name.charAt(0).toLowerCase() + name.slice(1);
}

/** `what` names the part. */
export function refusal(what: string, offset: number): Misunderstood {
  return new Misunderstood(`${what} cannot be translated`, offset);
}
