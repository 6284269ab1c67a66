// Parses the `button[name="Save" i][pressed]` syntax of `role=` and of the attribute engines.
import { rejected, type SelectorError } from './error';
import { verbatimTest, type TextTest, type Pattern } from './text-match';

export interface Condition {
  name: string;
  /** Absent for a bare `[name]`, whose value is `true`. */
  operator?: string;
  value: string | boolean | Pattern;
  caseSensitive: boolean;
}

const NAME = /[\w\-\u0080-\uffff]*/y;

class Parser {
  private position = 0;

  constructor(private readonly source: string) {}

  selector(): { name: string; conditions: Condition[] } {
    const name = this.read(NAME);
    const conditions: Condition[] = [];
    while (this.read(/\[/y)) conditions.push(this.condition());
    this.read(/$/y);
    if (this.position < this.source.length) throw this.unexpected();
    if (!name && !conditions.length) throw this.error(' - selector cannot be empty');
    return { name, conditions };
  }

  /** Skips white space, then takes what the sticky `pattern` matches, if anything. */
  private read(pattern: RegExp): string {
    while (/\s/.test(this.source[this.position] ?? '')) this.position++;
    pattern.lastIndex = this.position;
    const text = pattern.exec(this.source)?.[0] ?? '';
    this.position += text.length;
    return text;
  }

  private error(problem: string): SelectorError {
    return rejected(`Error while parsing selector \`${this.source}\`${problem}`, 'InvalidSelectorError');
  }

  private unexpected(stage?: string): SelectorError {
    const symbol = this.source[this.position];
    if (symbol === undefined) {
      return rejected(`Unexpected end of selector while parsing selector \`${this.source}\``, 'InvalidSelectorError');
    }
    const during = stage ? ` during parsing ${stage}` : '';
    return this.error(` - unexpected symbol "${symbol}" at position ${this.position}${during}`);
  }

  private quoted(): string | undefined {
    const text = this.read(/"(?:\\[^]|[^"\\])*"?|'(?:\\[^]|[^'\\])*'?/y);
    return text ? text.slice(1, -1).replace(/\\([^])/g, '$1') : undefined;
  }

  private condition(): Condition {
    const name = this.quoted() ?? this.read(NAME);
    if (!name) throw this.unexpected('property path');
    if (this.read(/]/y)) return { name, value: true, caseSensitive: false };
    const operator = this.read(/=|[^]{1,2}/y);
    if (!/^[*^$|~]?=$/.test(operator)) throw this.unexpected('operator');

    let value: Condition['value'] | undefined = this.quoted();
    let caseSensitive = true;
    if (value === undefined) value = this.pattern(operator) ?? this.word();
    else caseSensitive = this.read(/[is]/iy).toLowerCase() !== 'i';
    if (!this.read(/]/y)) throw this.unexpected('attribute value');
    if (operator !== '=' && typeof value !== 'string') {
      throw this.error(` - cannot use ${operator} in attribute with non-string matching value - ${value}`);
    }
    return { name, operator, value, caseSensitive };
  }

  private word(): string | boolean {
    const word = this.read(/[\w\-+.\u0080-\uffff]*/y);
    return word === 'true' || (word !== 'false' && word);
  }

  private pattern(operator: string): Pattern | undefined {
    const literal = this.read(/\/(?:\\[^]|\[(?:\\[^]|[^\]\\])*]|[^/\\[])*\/[dgimsuvy]*/y);
    if (!literal) return undefined;
    if (operator !== '=') throw this.error(` - cannot use ${operator} in attribute with regular expression`);
    const end = literal.lastIndexOf('/');
    const pattern = { regex: literal.slice(1, end), flags: literal.slice(end + 1) };
    try {
      new RegExp(pattern.regex, pattern.flags);
    } catch (error) {
      throw this.error(`: ${(error as Error).message}`);
    }
    return pattern;
  }
}

export function parseAttributeSelector(source: string): { name: string; conditions: Condition[] } {
  return new Parser(source).selector();
}

const COMPARISONS: Record<string, (text: string, wanted: string) => boolean> = {
  '=': (text, wanted) => text === wanted,
  '*=': (text, wanted) => text.includes(wanted),
  '^=': (text, wanted) => text.startsWith(wanted),
  '$=': (text, wanted) => text.endsWith(wanted),
  '|=': (text, wanted) => text === wanted || text.startsWith(`${wanted}-`),
  '~=': (text, wanted) => text.split(' ').includes(wanted),
};

export function conditionTest({ operator = '=', value, caseSensitive }: Condition): TextTest {
  if (typeof value === 'object') return verbatimTest(value);
  const fold = (text: string) => (caseSensitive ? text : text.toUpperCase());
  const wanted = fold(String(value));
  return text => !!COMPARISONS[operator]?.(fold(text), wanted);
}
