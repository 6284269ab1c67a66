// A parser's place in the tokens, with the rules that depend on its language and on whether it is tolerant.
import type { Token } from './tokens';
import {
  MAX_DEPTH,
  Misunderstood,
  TooDeep,
  type Language,
  type Shape,
  type Span,
  type Statement,
  type StatementShape,
} from './tree';

const END: Token = { kind: 'end', text: '', start: 0, end: 0, indent: undefined };
const PRIMITIVES = /^(var|void|int|long|short|byte|char|float|double|decimal|bool|boolean|string|object|dynamic)$/;
/** How far to look for the end of a type or of a parameter list. */
const MAX_LOOKAHEAD = 200;

export interface Grammar {
  language: Language;
  /** A tolerant parser skips what it does not understand, and lets the text end anywhere. */
  isTolerant: boolean;
  /** Parses statements up to a closing brace, for the body of a lambda. */
  block(cursor: Cursor): Statement[];
}

export class Cursor {
  readonly #tokens: Token[];
  index = 0;
  /** Inside brackets, Python's lines run on. */
  brackets = 0;

  constructor(
    tokens: Token[],
    readonly grammar: Grammar,
    public depth = 0,
  ) {
    this.#tokens = tokens.filter(token => token.kind !== 'comment');
  }

  get language(): Language {
    return this.grammar.language;
  }

  get token(): Token {
    return this.peek(0);
  }

  get isAtEnd(): boolean {
    return this.token.kind === 'end';
  }

  get startsLine(): boolean {
    return this.token.indent !== undefined;
  }

  /** Whether a line break before this token ends the expression. */
  get isCutOff(): boolean {
    return this.startsLine && this.brackets === 0 && this.language === 'Python';
  }

  peek(distance: number): Token {
    return this.#tokens[this.index + distance] ?? this.#tokens.at(-1) ?? END;
  }

  is(...texts: string[]): boolean {
    return texts.includes(this.token.text);
  }

  next(): Token {
    const { token } = this;
    if (token.kind !== 'end') this.index++;
    return token;
  }

  take(text: string): boolean {
    if (this.token.text !== text) return false;
    this.index++;
    return true;
  }

  expect(text: string): void {
    if (!this.take(text) && !this.grammar.isTolerant) throw this.unexpected(`\`${text}\``);
  }

  name(): string {
    if (this.token.kind === 'name') return this.next().text;
    if (this.grammar.isTolerant) return '';
    throw this.unexpected('a name');
  }

  unexpected(wanted: string): Misunderstood {
    const { kind, text, start } = this.token;
    const found = kind === 'end' ? 'the end of the code' : kind === 'string' ? 'a string' : `\`${text.slice(0, 40)}\``;
    return new Misunderstood(`Expected ${wanted}, but found ${found}`, start);
  }

  /** Refuses a construct that is valid in its language. `what` names it. */
  refuse(what: string, offset = this.token.start): Misunderstood {
    return new Misunderstood(`${what} cannot be translated`, offset);
  }

  /** Gives the node the span from `start` to the last token taken. */
  finish<T extends Shape | StatementShape>(start: number, shape: T): T & Span {
    const node = shape as T & Span;
    node.start = start;
    node.end = Math.max(start, this.#tokens[this.index - 1]?.end ?? start);
    return node;
  }

  /** Counts one more level of the tree. The caller puts `depth` back. */
  deepen(): void {
    if (++this.depth > MAX_DEPTH) throw new TooDeep(this.token.start);
  }

  nested<T>(parse: () => T): T {
    const { depth } = this;
    this.deepen();
    const result = parse();
    this.depth = depth;
    return result;
  }

  /** The distance to the token after the bracket that closes the one at `distance`. */
  afterBrackets(distance: number): number | undefined {
    let open = 0;
    for (let ahead = distance; ahead < distance + MAX_LOOKAHEAD; ahead++) {
      const { text, kind } = this.peek(ahead);
      if (kind === 'end') break;
      if (text === '(' || text === '[' || text === '{') open++;
      else if ((text === ')' || text === ']' || text === '}') && --open === 0) return ahead + 1;
    }
    return undefined;
  }

  /** The distance to the token after the type arguments at `distance`, which is `distance` if there are none. */
  afterTypeArguments(distance: number): number {
    let open = 0;
    for (let ahead = distance; ahead < distance + MAX_LOOKAHEAD; ahead++) {
      const { text, kind } = this.peek(ahead);
      if (text === '<') open++;
      else if (open === 0 || (kind !== 'name' && !/^[>,.?[\]]$/.test(text))) break;
      else if (text === '>' && --open === 0) return ahead + 1;
    }
    return distance;
  }

  /** The Java or C# type at `distance`, such as `List<String>[]`: its last name, and the distance to the token after it. */
  typeAt(distance: number): { name: string; after: number } | undefined {
    let after = distance;
    if (this.peek(after).kind !== 'name') return undefined;
    while (after < MAX_LOOKAHEAD && this.peek(after + 1).text === '.' && this.peek(after + 2).kind === 'name')
      after += 2;
    let name = this.peek(after).text;
    if (!/^[A-Z]/.test(name) && !PRIMITIVES.test(name)) return undefined;
    after = this.afterTypeArguments(after + 1);
    if (this.peek(after).text === '?' && /^[=;,)]$/.test(this.peek(after + 2).text)) after++;
    for (; this.peek(after).text === '[' && this.peek(after + 1).text === ']'; after += 2) name += '[]';
    return { name, after };
  }
}
