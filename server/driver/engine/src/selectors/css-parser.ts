// Parses CSS just far enough to separate what the browser can match from Playwright's own pseudo-classes.
import { wordSet } from './dom';
import { SelectorError } from './error';

export type Combinator = ' ' | '>' | '+' | '~';
export type Argument = Complex | string | number;

export interface Pseudo {
  name: string;
  args: Argument[];
}

export interface Compound {
  /** How it relates to the compound before it. */
  combinator: Combinator;
  /** The part that the browser matches. It may be empty. */
  css: string;
  pseudos: Pseudo[];
}

export type Complex = Compound[];

const OWN_PSEUDOS = wordSet(
  'not is where has scope light visible text text-is text-matches has-text above below right-of left-of near nth-match',
);

const ESCAPE = String.raw`\\(?:[\da-f]{1,6}\s?|[^\n])`;
const LETTER = String.raw`(?:[\w\-\u0080-\uffff]|${ESCAPE})`;
const TOKEN = new RegExp(
  [
    String.raw`(?<comment>/\*[^]*?(?:\*/|$))`,
    String.raw`(?<space>[ \t\n\r\f]+)`,
    String.raw`(?<string>"(?:\\[^]|[^"\\\n])*(?:"|$)|'(?:\\[^]|[^'\\\n])*(?:'|$))`,
    String.raw`(?<number>[+-]?(?:\d*\.)?\d+(?!${LETTER}))`,
    String.raw`(?<dimension>[+-]?(?:\d*\.)?\d${LETTER}+)`,
    String.raw`(?<unsupported>[{};"']|@${LETTER}+)`,
    String.raw`(?<call>${LETTER}+\()`,
    String.raw`(?<name>${LETTER}+)`,
    String.raw`(?<hash>#${LETTER}+)`,
    String.raw`(?<symbol>[^])`,
  ].join('|'),
  'gi',
);

interface Token {
  kind: string;
  text: string;
}

const END: Token = { kind: 'end', text: '' };

function tokenize(source: string): Token[] {
  return [...source.matchAll(TOKEN)]
    .map(({ 0: text, groups = {} }) => ({ kind: Object.keys(groups).find(kind => groups[kind]) ?? '', text }))
    .filter(token => token.kind !== 'comment');
}

/** The value of a CSS string token. */
export function unquoteCss(token: string): string {
  const body = token.slice(1, token.length > 1 && token.at(-1) === token[0] ? -1 : undefined);
  return body.replace(/\\(?:([\da-f]{1,6})\s?|\n|([^]))/gi, (_, hex?: string, literal?: string) => {
    if (!hex) return literal ?? '';
    const code = parseInt(hex, 16);
    return code > 0x10ffff ? '\ufffd' : String.fromCodePoint(code);
  });
}

class Parser {
  private readonly tokens: Token[];
  private position = 0;

  constructor(private readonly source: string) {
    this.tokens = tokenize(source);
  }

  selectorList(): Complex[] {
    const unsupported = this.tokens.find(token => token.kind === 'unsupported');
    if (unsupported) throw this.error(`Unsupported token "${unsupported.text}"`);
    const list = this.argumentList();
    if (this.next !== END) throw this.unexpected();
    if (!list.every(item => typeof item === 'object')) throw this.error('Error');
    return list;
  }

  private get next(): Token {
    return this.tokens[this.position] ?? END;
  }

  private take(): string {
    if (this.next === END) throw this.unexpected();
    const { text } = this.next;
    this.position++;
    return text;
  }

  private accept(text: string): boolean {
    const found = this.next.text === text;
    if (found) this.position++;
    return found;
  }

  private skipSpace(): void {
    while (this.next.kind === 'space') this.position++;
  }

  private error(problem: string): SelectorError {
    return new SelectorError(`${problem} while parsing css selector "${this.source}". Did you mean to CSS.escape it?`);
  }

  private unexpected(): SelectorError {
    return this.error(`Unexpected token "${this.next.text}"`);
  }

  private argumentList(): Argument[] {
    const list: Argument[] = [];
    do {
      this.skipSpace();
      if (this.next.kind === 'number') list.push(Number(this.take()));
      else if (this.next.kind === 'string') list.push(unquoteCss(this.take()));
      else list.push(this.complex());
      this.skipSpace();
    } while (this.accept(','));
    return list;
  }

  private combinator(): Combinator | undefined {
    const found = (['>', '+', '~'] as const).find(symbol => this.accept(symbol));
    this.skipSpace();
    return found;
  }

  private complex(): Complex {
    const compounds: Complex = [];
    const leading = this.combinator();
    if (leading) compounds.push({ combinator: ' ', css: '', pseudos: [{ name: 'scope', args: [] }] });
    for (let combinator = leading; ; combinator = this.combinator()) {
      compounds.push(this.compound(combinator ?? ' '));
      this.skipSpace();
      if (['', ',', ')'].includes(this.next.text)) return compounds;
    }
  }

  private compound(combinator: Combinator): Compound {
    let css = '';
    const pseudos: Pseudo[] = [];
    for (;;) {
      const { kind, text } = this.next;
      if (kind === 'name' || kind === 'hash' || text === '*') css += this.take();
      else if (text === '[') css += this.take() + this.through(']');
      else if (this.accept('.')) {
        if (this.next.kind !== 'name') throw this.unexpected();
        css += `.${this.take()}`;
      } else if (this.accept(':')) css += this.pseudoClass(pseudos);
      else break;
    }
    if (!css && !pseudos.length) throw this.unexpected();
    return { combinator, css, pseudos };
  }

  /** Returns a native pseudo-class as text, and adds any other to `pseudos`. */
  private pseudoClass(pseudos: Pseudo[]): string {
    const { kind } = this.next;
    if (kind !== 'name' && kind !== 'call') throw this.unexpected();
    const text = this.take();
    const name = text.replace('(', '').toLowerCase();
    if (!OWN_PSEUDOS.has(name)) return `:${text}${kind === 'call' ? this.through(')') : ''}`;
    pseudos.push({ name, args: kind === 'call' ? this.argumentList() : [] });
    if (kind === 'call' && !this.accept(')')) throw this.unexpected();
    return '';
  }

  /** The source up to and including the bracket that closes the one just taken. */
  private through(closer: ']' | ')'): string {
    let source = '';
    for (let open = 1; open > 0;) {
      const text = this.take();
      if (text === closer) open--;
      else if (closer === ')' && text.endsWith('(')) open++;
      source += text;
    }
    return source;
  }
}

export function parseCss(source: string): Complex[] {
  return new Parser(source).selectorList();
}
