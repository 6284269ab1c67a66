// Prints a translated tree as JavaScript, and notes where each line came from.
import { isAssignment, strengthOf } from '../syntax/expressions';
import type { Expression, Field, Node, Parameter, Statement, StatementOf } from '../syntax/tree';
import { unawaited } from './build';
import { hasAwait } from './functions';

export interface Printed {
  code: string;
  /** For each line, the offset in the pasted text of the statement that it belongs to. */
  origins: number[];
}

/** Above the strengths of the binary operators. Lambdas, conditionals and assignments are below them. */
const [LOOSE, UNARY, TIGHT] = [-1, 20, 21];
/** Stands on both sides of the origin that starts a statement's line. Printed literals never contain it. */
const MARK = '\0';
const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

function escapeControls(text: string): string {
  return text.replace(
    /[^ -~\u00a1-\u2027\u202a-\uffff]/g,
    character => ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Text as it must stand between the quotation marks `mark`. */
export function escapeText(text: string, mark: string): string {
  const escaped = text.replaceAll('\\', '\\\\').replaceAll(mark, `\\${mark}`);
  return escapeControls(mark === '`' ? escaped.replaceAll('${', '\\${') : escaped);
}

function printString(text: string): string {
  const mark = text.includes("'") && !text.includes('"') ? '"' : "'";
  return mark + escapeText(text, mark) + mark;
}

function printRegex({ source, flags }: Node<'regex'>): string {
  const escaped = source.replace(/\\[^]|\[(?:\\[^]|[^\\\]])*\]|\//g, part => (part === '/' ? '\\/' : part));
  return `/${escapeControls(escaped)}/${flags}`;
}

function tightness(node: Expression): number {
  if (node.kind === 'lambda' || node.kind === 'conditional' || node.kind === 'raw') return LOOSE;
  if (node.kind === 'binary') return isAssignment(node.operator) ? LOOSE : (strengthOf(node.operator) ?? LOOSE);
  return node.kind === 'unary' || (node.kind === 'constant' && typeof node.value === 'number') ? UNARY : TIGHT;
}

class Printer {
  #indent = '';

  constructor(readonly source: string) {}

  /** In brackets, if it binds less tightly than its place needs. */
  #value(node: Expression, needed = LOOSE): string {
    const code = this.#bare(node);
    return tightness(node) < needed ? `(${code})` : code;
  }

  #list(nodes: Expression[]): string {
    return nodes.map(node => this.#value(node)).join(', ');
  }

  #field({ key, value }: Field): string {
    if (!key) return `...${this.#value(value)}`;
    if (key.kind !== 'string') return `[${this.#value(key)}]: ${this.#value(value)}`;
    if (value.kind === 'name' && value.name === key.value) return key.value;
    return `${IDENTIFIER.test(key.value) ? key.value : printString(key.value)}: ${this.#value(value)}`;
  }

  #bare(node: Expression): string {
    switch (node.kind) {
      case 'name':
        return node.name;
      case 'string':
        return printString(node.value);
      case 'template':
        return `\`${node.parts.map(part => (typeof part === 'string' ? escapeText(part, '`') : `\${${this.#value(part)}}`)).join('')}\``;
      case 'constant':
        return String(node.value);
      case 'regex':
        return printRegex(node);
      case 'array':
        return `[${this.#list(node.items)}]`;
      case 'object':
        return node.fields.length > 0 ? `{ ${node.fields.map(field => this.#field(field)).join(', ')} }` : '{}';
      case 'member':
        return `${this.#value(node.object, TIGHT)}${node.isOptional ? '?.' : '.'}${node.name}`;
      case 'index': {
        const { index } = node;
        const key =
          index.kind === 'string' && IDENTIFIER.test(index.value) ? `.${index.value}` : `[${this.#value(index)}]`;
        return this.#value(node.object, TIGHT) + key;
      }
      case 'call':
        return `${this.#value(node.callee, TIGHT)}(${this.#list(node.args)})`;
      case 'new':
        return `new ${node.type}(${this.#list(node.args)})`;
      case 'unary':
        return this.#unary(node);
      case 'binary':
        return this.#binary(node);
      case 'conditional':
        return `${this.#value(node.test, 0)} ? ${this.#value(node.yes)} : ${this.#value(node.no)}`;
      case 'lambda':
        return this.#lambda(node);
      case 'raw':
        return node.code;
      case 'unknown':
        return 'undefined';
    }
  }

  #unary({ operator, operand }: Node<'unary'>): string {
    if (operator.endsWith('post')) return this.#value(operand, TIGHT) + operator.slice(0, 2);
    const isSign = /^[+-]/.test(operator) && operand.kind === 'unary';
    return (operator === 'await' ? 'await ' : operator) + this.#value(operand, isSign ? TIGHT : UNARY);
  }

  #binary(node: Node<'binary'>): string {
    const strength = tightness(node);
    // JavaScript does not let `??` and `**` mix with their neighbours unbracketed.
    const isFussy = node.operator === '??' || node.operator === '**';
    const side = (part: Expression, needed: number) =>
      this.#value(part, isFussy && part.kind !== 'constant' ? TIGHT : needed);
    return `${side(node.left, strength)} ${node.operator} ${side(node.right, strength === LOOSE ? LOOSE : strength + 1)}`;
  }

  #parameters(parameters: Parameter[]): string {
    return parameters.map(({ name, fallback }) => (fallback ? `${name} = ${this.#value(fallback)}` : name)).join(', ');
  }

  #lambda({ parameters, body: given, isAsync }: Node<'lambda'>): string {
    // Returning a promise is as good as awaiting it.
    const body = Array.isArray(given) ? given : unawaited(given);
    const list = this.#parameters(parameters);
    const head = `${isAsync || hasAwait(body) ? 'async ' : ''}${IDENTIFIER.test(list) ? list : `(${list})`} =>`;
    return `${head} ${Array.isArray(body) ? this.#block(body) : this.#leading(body)}`;
  }

  /** Where a brace would start a block. */
  #leading(node: Expression): string {
    const code = this.#value(node);
    return code.startsWith('{') ? `(${code})` : code;
  }

  #block(body: Statement[]): string {
    if (body.length === 0) return '{}';
    const outer = this.#indent;
    this.#indent += '  ';
    const lines = this.lines(body);
    this.#indent = outer;
    return `{\n${lines}\n${outer}}`;
  }

  #followsBlankLine({ start }: Statement): boolean {
    return /\n[ \t\r]*\n[ \t]*$/.test(this.source.slice(Math.max(0, start - 80), start));
  }

  lines(body: Statement[]): string {
    const printed = body.map((statement, place) => {
      const previous = body[place - 1];
      const gap = previous && previous.start < statement.start && this.#followsBlankLine(statement) ? '\n' : '';
      return `${gap}${MARK}${statement.start}${MARK}${this.#indent}${this.#statement(statement)}`;
    });
    return printed.join('\n');
  }

  #names({ keyword = 'const', names }: StatementOf<'declare' | 'each'>): string {
    return `${keyword} ${names.length === 1 ? names.join() : `[${names.join(', ')}]`}`;
  }

  #statement(statement: Statement): string {
    switch (statement.kind) {
      case 'expression':
        return `${this.#leading(statement.value)};`;
      case 'declare':
        return `${this.#names(statement)}${statement.value ? ` = ${this.#value(statement.value)}` : ''};`;
      case 'if': {
        const { test, body, otherwise = [] } = statement;
        const [first] = otherwise;
        const rest = otherwise.length === 1 && first?.kind === 'if' ? this.#statement(first) : this.#block(otherwise);
        return `if (${this.#value(test)}) ${this.#block(body)}${first ? ` else ${rest}` : ''}`;
      }
      case 'each':
        return `for (${this.#names(statement)} of ${this.#value(statement.source)}) ${this.#block(statement.body)}`;
      case 'for': {
        const { setUp, body } = statement;
        const [test, update] = [statement.test, statement.update].map(part => (part ? this.#value(part) : ''));
        const head =
          setUp || update
            ? `for (${setUp ? this.#statement(setUp) : ';'} ${test}; ${update})`
            : `while (${test || true})`;
        return `${head} ${this.#block(body)}`;
      }
      case 'jump':
        return `${statement.keyword}${statement.value ? ` ${this.#value(statement.value)}` : ''};`;
      case 'try': {
        const { body, handler, cleanUp } = statement;
        const caught = handler ? ` catch ${handler.name ? `(${handler.name}) ` : ''}${this.#block(handler.body)}` : '';
        return `try ${this.#block(body)}${caught}${cleanUp ? ` finally ${this.#block(cleanUp)}` : ''}`;
      }
      case 'function': {
        const { name, parameters, body } = statement;
        return `${hasAwait(body) ? 'async ' : ''}function ${name}(${this.#parameters(parameters)}) ${this.#block(body)}`;
      }
      default:
        throw new Error(`A translated tree has no ${statement.kind} statement`);
    }
  }
}

/** `source` is the pasted text, whose blank lines are kept. */
export function print(program: Statement[], source: string): Printed {
  const origins: number[] = [];
  const lines = new Printer(source).lines(program).split('\n');
  const code = lines.map(line => {
    const [plain = '', origin, rest] = line.split(MARK);
    origins.push(origin === undefined ? (origins.at(-1) ?? 0) : Number(origin));
    return rest ?? plain;
  });
  return { code: code.join('\n'), origins };
}
