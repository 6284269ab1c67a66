// The syntax tree that all four languages are parsed into, and that translation rewrites into its JavaScript subset.

export type Dialect = 'Python' | 'Java' | 'C#';
export type Language = Dialect | 'JavaScript';

/** UTF-16 offsets in the pasted text. */
export interface Span {
  start: number;
  end: number;
}

/** A field of an object, or a named argument. It has no key if it is spread. */
export interface Field {
  key: Expression | undefined;
  value: Expression;
}

export interface Parameter {
  name: string;
  type?: string;
  fallback?: Expression;
}

export type Shape =
  | { kind: 'name'; name: string }
  /** `isOpen`, here and below, means that the text ends before its closing mark. */
  | { kind: 'string'; value: string; isOpen?: boolean }
  | { kind: 'template'; parts: (string | Expression)[] }
  | { kind: 'constant'; value: number | boolean | null | undefined }
  | { kind: 'regex'; source: string; flags: string }
  | { kind: 'array'; items: Expression[] }
  | { kind: 'object'; fields: Field[]; isOpen?: boolean }
  | { kind: 'member'; object: Expression; name: string; isOptional?: boolean }
  | { kind: 'index'; object: Expression; index: Expression }
  | { kind: 'call'; callee: Expression; args: Expression[]; named?: Field[]; isOpen?: boolean }
  | { kind: 'new'; type: string; args: Expression[]; initializer?: Expression }
  /** `await`, `...` and `typeof` are among the operators. */
  | { kind: 'unary'; operator: string; operand: Expression }
  /** Assignments are among these. */
  | { kind: 'binary'; operator: string; left: Expression; right: Expression }
  | { kind: 'conditional'; test: Expression; yes: Expression; no: Expression }
  | { kind: 'lambda'; parameters: Parameter[]; body: Expression | Statement[]; isAsync?: boolean }
  /** JavaScript that was given as a string. */
  | { kind: 'raw'; code: string }
  /** Only a tolerant parse gives these: something that is missing, or was skipped. */
  | { kind: 'unknown' };

export type Expression = Span & Shape;
export type Node<Kind extends Shape['kind']> = Expression & { kind: Kind };

export type StatementShape =
  | { kind: 'expression'; value: Expression }
  /** Several names take an array apart. */
  | { kind: 'declare'; keyword: string; names: string[]; type?: string; value?: Expression }
  | { kind: 'if'; test: Expression; body: Statement[]; otherwise?: Statement[] }
  | { kind: 'each'; keyword?: string; names: string[]; source: Expression; body: Statement[] }
  | { kind: 'for'; setUp?: Statement; test?: Expression; update?: Expression; body: Statement[] }
  | { kind: 'jump'; keyword: string; value?: Expression }
  | { kind: 'try'; body: Statement[]; handler?: Handler; cleanUp?: Statement[] }
  /** `marks` are its decorators, annotations or attributes. */
  | { kind: 'function'; name: string; parameters: Parameter[]; body: Statement[]; marks: Expression[] }
  | { kind: 'with'; manager: Expression; name?: string; body: Statement[] }
  | { kind: 'assert'; test: Expression; message?: Expression }
  /** Statements whose wrapper, such as a class, has no counterpart. */
  | { kind: 'group'; body: Statement[] };

export interface Handler {
  name?: string;
  type?: string;
  body: Statement[];
}

export type Statement = Span & StatementShape;
export type StatementOf<Kind extends StatementShape['kind']> = Statement & { kind: Kind };

/** No tree is deeper than this, so every walk over one is safe. */
export const MAX_DEPTH = 120;

/** A part of the text that cannot be parsed or translated. */
export class Misunderstood extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

export class TooDeep extends Misunderstood {
  constructor(offset: number) {
    super('The code is nested too deeply', offset);
  }
}

/** A node that stands for the same text as `span`. */
export function at<T extends Shape | StatementShape>(span: Span, shape: T): T & Span {
  return { ...shape, start: span.start, end: span.end };
}

/** `a.b.c` as text, if it is only names. */
export function pathOf(node: Expression): string | undefined {
  if (node.kind === 'name') return node.name;
  const owner = node.kind === 'member' && pathOf(node.object);
  return owner ? `${owner}.${node.name}` : undefined;
}

/** The expressions directly inside one, in the order of the text. A lambda's body is left to the caller. */
export function childrenOf(node: Expression): Expression[] {
  switch (node.kind) {
    case 'template':
      return node.parts.filter(part => typeof part !== 'string');
    case 'array':
      return node.items;
    case 'object':
      return node.fields.map(field => field.value);
    case 'member':
      return [node.object];
    case 'index':
      return [node.object, node.index];
    case 'call':
      return [node.callee, ...node.args];
    case 'new':
      return node.args;
    case 'unary':
      return [node.operand];
    case 'binary':
      return [node.left, node.right];
    case 'conditional':
      return [node.test, node.yes, node.no];
    default:
      return [];
  }
}

/** Both count from 1. */
export function positionAt(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split('\n');
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

/** A table's own entry: a name such as `constructor` finds nothing. */
export function entryOf<T>(table: Record<string, T>, name: string): T | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}
