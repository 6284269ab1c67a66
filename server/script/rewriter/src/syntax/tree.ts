// Finds the way around Babel's syntax tree.
import type * as t from '@babel/types';

export interface ParsedStep {
  /** Absent for a console entry. */
  index: number | undefined;
  code: string;
  program: t.Program;
}

/** What `adopt` adds to each node. In QuickJS a field is far quicker to read than a `WeakMap`. */
type LinkedNode = t.Node & { parent: t.Node | undefined; childNodes: t.Node[]; step: ParsedStep };

const isNode = (value: { type?: string } | null): value is t.Node =>
  value?.type !== undefined && value.type !== 'CommentLine' && value.type !== 'CommentBlock';

function link(node: t.Node, parent: t.Node | undefined, step: ParsedStep): void {
  const childNodes: t.Node[] = [];
  for (const value of Object.values(node)) {
    if (typeof value !== 'object') continue;
    if (Array.isArray(value)) {
      for (const item of value) if (isNode(item)) childNodes.push(item);
    } else if (isNode(value)) childNodes.push(value);
  }
  const linked = node as LinkedNode;
  linked.parent = parent;
  linked.childNodes = childNodes;
  linked.step = step;
  for (const child of childNodes) link(child, node, step);
}

export function adopt(step: ParsedStep): ParsedStep {
  link(step.program, undefined, step);
  return step;
}

/** Outer nodes first. `visit` answers false to skip what is inside a node. */
export function walk(node: t.Node, visit: (node: t.Node) => unknown): void {
  if (visit(node) !== false) for (const child of childrenOf(node)) walk(child, visit);
}

export const childrenOf = (node: t.Node) => (node as LinkedNode).childNodes;
export const parentOf = (node: t.Node) => (node as LinkedNode).parent;
export const stepOf = (node: t.Node) => (node as LinkedNode).step;
export const startOf = (node: t.Node) => node.start as number;
export const endOf = (node: t.Node) => node.end as number;
export const sourceOf = (node: t.Node) => stepOf(node).code.slice(startOf(node), endOf(node));

export function ancestorsOf(node: t.Node): t.Node[] {
  const found = [];
  for (let parent = parentOf(node); parent; parent = parentOf(parent)) found.push(parent);
  return found;
}

/** A test for nodes of the given types. */
export function ofType<Type extends t.Node['type']>(...types: Type[]) {
  const all = new Set<string | undefined>(types);
  return (node: t.Node | undefined): node is Extract<t.Node, { type: Type }> => all.has(node?.type);
}

export const isFunction = ofType(
  'FunctionDeclaration',
  'FunctionExpression',
  'ArrowFunctionExpression',
  'ObjectMethod',
  'ClassMethod',
  'ClassPrivateMethod',
);
export const isLoop = ofType('ForStatement', 'ForInStatement', 'ForOfStatement', 'WhileStatement', 'DoWhileStatement');

/** The nearest node around `node` that passes `test`. */
export function closest(node: t.Node, test: (node: t.Node) => boolean): t.Node | undefined {
  let ancestor = parentOf(node);
  while (ancestor && !test(ancestor)) ancestor = parentOf(ancestor);
  return ancestor;
}

export const functionAround = (node: t.Node) => closest(node, isFunction) as t.Function | undefined;

/** The nodes under `root` that pass `test`, outside any function within it. */
export function findOwn<T extends t.Node>(root: t.Node, test: (node: t.Node) => node is T): T[] {
  const found: T[] = [];
  walk(root, node => {
    if (test(node)) found.push(node);
    return node === root || !isFunction(node);
  });
  return found;
}

export const returnsIn = (root: t.Node) => findOwn(root, node => node.type === 'ReturnStatement');

export type Member = t.MemberExpression | t.OptionalMemberExpression;
export type Call = t.CallExpression | t.OptionalCallExpression;

export const isCast = ofType('TSAsExpression', 'TSSatisfiesExpression', 'TSNonNullExpression', 'TSTypeAssertion');

export function isMember(node: t.Node | undefined): node is Member {
  return node?.type === 'MemberExpression' || node?.type === 'OptionalMemberExpression';
}

export function isCall(node: t.Node | undefined): node is Call {
  return node?.type === 'CallExpression' || node?.type === 'OptionalCallExpression';
}

export const uncast = (node: t.Node): t.Node => (isCast(node) ? uncast(node.expression) : node);

/** Without `await` and casts. */
export function bare(node: t.Node): t.Node {
  const inner = uncast(node);
  return inner.type === 'AwaitExpression' ? bare(inner.argument) : inner;
}

/** The node that takes the value of `node`, past any casts, and the child that it takes it from. */
export function consumerOf(node: t.Node): { parent: t.Node | undefined; child: t.Node } {
  const parent = parentOf(node);
  return isCast(parent) ? consumerOf(parent) : { parent, child: node };
}

/** The text of a literal that has no `${}`. */
export function constantText(node: t.Node | null | undefined): string | undefined {
  if (node?.type === 'StringLiteral') return node.value;
  const isPlain = node?.type === 'TemplateLiteral' && node.expressions.length === 0;
  return isPlain ? (node.quasis[0]?.value.cooked ?? undefined) : undefined;
}

/** The name in `a.name`, `a['name']` or `{ name: … }`. */
export function keyOf(node: t.Node | undefined): string | undefined {
  if (!isMember(node) && node?.type !== 'ObjectProperty') return undefined;
  const key = isMember(node) ? node.property : node.key;
  if (key.type === 'NumericLiteral' && !isMember(node)) return String(key.value);
  return key.type === 'Identifier' && !node.computed ? key.name : constantText(key);
}

export const methodOf = (node: t.Node | undefined) => (isCall(node) ? keyOf(node.callee) : undefined);
export const receiverOf = ({ callee }: Call) => (isMember(callee) ? callee.object : undefined);

/** `a.b.c` for such a chain of names. */
export function pathOf(node: t.Node | undefined): string | undefined {
  if (node?.type === 'Identifier') return node.name;
  const owner = isMember(node) && keyOf(node) !== undefined ? pathOf(node.object) : undefined;
  return owner && `${owner}.${keyOf(node)}`;
}

export function fieldOf(object: t.Node | undefined, name: string): t.Node | undefined {
  const field =
    object?.type === 'ObjectExpression' ? object.properties.findLast(each => keyOf(each) === name) : undefined;
  return field?.type === 'ObjectProperty' ? field.value : undefined;
}

/** The names that a declaration's or an assignment's pattern binds. */
export function namesIn(pattern: t.Node | null | undefined): t.Identifier[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern];
    case 'ObjectPattern':
      return pattern.properties.flatMap(field => namesIn(field.type === 'ObjectProperty' ? field.value : field));
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    case 'RestElement':
      return namesIn(pattern.argument);
    default:
      return [];
  }
}
