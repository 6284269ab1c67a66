// Reads the expected value of `toMatchAriaSnapshot`, given as parsed YAML.
import { normalizeWhiteSpace } from '../selectors/text-match';
import type { StateName, States } from './states';

export class TemplateError extends Error {}

export type ChildrenMode = 'contain' | 'equal' | 'deep-equal';

export interface NodeTemplate {
  role: string;
  name?: string | RegExp;
  states: States;
  url?: string;
  mode?: ChildrenMode;
  /** A string is a text, or a regular expression between slashes. */
  children: (NodeTemplate | string)[];
}

/** The words, other than `true` and `false`, that each attribute takes. */
const EXTRA_VALUES = new Map<string, string[]>([
  ['checked', ['mixed']],
  ['pressed', ['mixed']],
  ['invalid', ['grammar', 'spelling']],
  ...['active', 'disabled', 'expanded', 'level', 'required', 'selected'].map((name): [string, string[]] => [name, []]),
]);

/** Parses `role "name" [state] [state=value]`. */
class KeyParser {
  private position = 0;
  /** Where the last thing read began. */
  private start = 0;

  constructor(private readonly key: string) {}

  node(): NodeTemplate {
    const node: NodeTemplate = { role: this.word('role'), name: this.name(), states: {}, children: [] };
    while (this.read(/\[/y)) this.attribute(node.states);
    this.read(/$/y);
    if (this.position < this.key.length) throw this.error('Unexpected input');
    return node;
  }

  private read(pattern: RegExp): string {
    while (/\s/.test(this.key.charAt(this.position))) this.position++;
    pattern.lastIndex = this.start = this.position;
    const text = pattern.exec(this.key)?.[0] ?? '';
    this.position += text.length;
    return text;
  }

  private error(problem: string, position = this.position): TemplateError {
    return new TemplateError(`${problem}:\n\n${this.key}\n${' '.repeat(position)}^\n`);
  }

  private word(what: string): string {
    const word = this.read(/[a-z]*/iy);
    if (this.start === this.key.length) throw this.error(`Unexpected end of input when expecting ${what}`);
    return word;
  }

  private name(): string | RegExp | undefined {
    const quoted = this.read(/"(?:\\[^]|[^"\\])*/y);
    if (quoted) {
      if (!this.read(/"/y)) throw this.error('Unterminated string');
      return normalizeWhiteSpace(quoted.slice(1).replace(/\\([^])/g, '$1'));
    }
    const pattern = this.read(/\/(?:\\[^]|\[(?:\\[^]|[^\]\\])*]?|[^/\\[])*/y);
    if (!pattern) return undefined;
    if (!this.read(/\//y)) throw this.error('Unterminated regex');
    try {
      return new RegExp(pattern.slice(1));
    } catch (error) {
      throw new TemplateError(String(error));
    }
  }

  private attribute(states: States): void {
    const name = this.word('attribute');
    let { start } = this;
    let value = 'true';
    if (this.read(/=/y)) {
      value = this.read(/[^\s\]]*/y) || value;
      ({ start } = this);
    }
    if (!this.read(/]/y)) throw this.error('Expected ]');

    const extras = EXTRA_VALUES.get(name);
    if (!extras) throw this.error(`Unsupported attribute [${name}]`, this.key.lastIndexOf(name, start));
    if (name === 'level') {
      if (Number.isNaN(Number(value))) throw this.error('Value of "level" attribute must be a number', start);
      states.level = Number(value);
    } else if (value !== 'true' && value !== 'false' && !extras.includes(value)) {
      const choices = ['a boolean', ...extras.map(extra => `"${extra}"`)].join(', ').replace(/, (?=[^,]*$)/, ' or ');
      throw this.error(`Value of "${name}" attribute must be ${choices}`, start);
    } else if (name !== 'active') {
      // Playwright accepts `[active]` and does not check it.
      states[name as StateName] = value === 'true' || (value !== 'false' && value);
    }
  }
}

function addEntry(parent: NodeTemplate, key: string, value: unknown): void {
  if (key === '/children') {
    if (value !== 'contain' && value !== 'equal' && value !== 'deep-equal') {
      throw new TemplateError('Strict value should be "contain", "equal" or "deep-equal"');
    }
    parent.mode = value;
  } else if (key === 'text' || key.startsWith('/')) {
    if (typeof value !== 'string') {
      throw new TemplateError(`${key === 'text' ? 'Text' : 'Property'} value should be a string`);
    }
    if (key === 'text') parent.children.push(value);
    else if (key === '/url') parent.url = value;
  } else {
    const node = new KeyParser(key).node();
    if (typeof value === 'string') node.children.push(value);
    else if (Array.isArray(value)) addItems(node, value);
    else if (value == null) throw new TemplateError('Node value should be a string or a sequence');
    else throw new TemplateError('Map values should be strings or sequences');
    parent.children.push(node);
  }
}

function addItems(parent: NodeTemplate, items: unknown[]): void {
  for (const item of items) {
    if (typeof item === 'string') parent.children.push(new KeyParser(item).node());
    else if (!item || Array.isArray(item)) throw new TemplateError('Sequence items should be strings or maps');
    else for (const [key, value] of Object.entries(item)) addEntry(parent, key, value);
  }
}

export function parseTemplate(yaml: unknown): NodeTemplate {
  const root: NodeTemplate = { role: 'fragment', states: {}, children: [] };
  if (!Array.isArray(yaml))
    throw new TemplateError('Aria snapshot must be a YAML sequence, elements starting with " -"');
  addItems(root, yaml);
  return root;
}
