// An agent that knows a page only by the text of MCP's answers.
import type { Mcp } from '../../agents/mcp-client';

export interface Line {
  /** All of it, without the dash. */
  text: string;
  role: string;
  name: string;
  ref: string;
  /** Zeros unless the line has a box. */
  x: number;
  y: number;
  width: number;
  height: number;
}

export const middleOf = ({ x, y, width, height }: Line) => ({ x: x + width / 2, y: y + height / 2 });

/** The first quoted string after `state`. */
export function stateOf({ text }: Line, state: string): string {
  return JSON.parse(new RegExp(` ${state} ("(?:[^"\\\\]|\\\\.)*")`).exec(text)?.[1] ?? '""') as string;
}

function linesIn(answer: string): Line[] {
  return [...answer.matchAll(/^ *- ((\S+)(?: ("(?:[^"\\]|\\.)*"))?(?: \[(e\d+)\])?.*)$/gm)].map(match => {
    const [, text = '', role = '', name = '""', ref = ''] = match;
    const box = /at (-?\d+),(-?\d+) size (\d+)x(\d+)$/.exec(text) ?? [];
    const [x = 0, y = 0, width = 0, height = 0] = box.slice(1).map(Number);
    return { text, role, name: JSON.parse(name) as string, ref, x, y, width, height };
  });
}

export class Agent {
  lines: Line[] = [];
  /** The text of the first outline, which has the instruction. */
  private instruction = '';

  constructor(private readonly mcp: Mcp) {}

  async begin(): Promise<void> {
    this.lines = await this.look();
    this.instruction = this.lines.map(line => line.name).join('\n');
  }

  /** The groups of a pattern in the instruction. */
  read(pattern: RegExp): [string, string, string] {
    const match = pattern.exec(this.instruction);
    if (!match) throw new Error(`${pattern} is not in: ${this.instruction}`);
    const [, first = '', second = '', third = ''] = match;
    return [first, second, third];
  }

  async look(input: Record<string, unknown> = {}): Promise<Line[]> {
    return linesIn((await this.mcp.use('browser_state', input)).text);
  }

  async use(tool: string, input: Record<string, unknown>): Promise<void> {
    await this.mcp.use(`browser_${tool}`, input);
    this.lines = await this.look();
  }

  all(pattern: RegExp): Line[] {
    return this.lines.filter(line => pattern.test(line.text));
  }

  /** The first line that matches, after `start` if that is given. */
  one(wanted: RegExp | ((line: Line) => boolean), start?: Line): Line {
    const rest = start ? this.lines.slice(this.lines.indexOf(start) + 1) : this.lines;
    const found = rest.find(line => (wanted instanceof RegExp ? wanted.test(line.text) : wanted(line)));
    if (!found) throw new Error(`No line is ${String(wanted)} in:\n${this.lines.map(line => line.text).join('\n')}`);
    return found;
  }

  named(name: string, role = /./): Line {
    return this.one(line => line.name === name && !!line.ref && role.test(line.role));
  }

  click({ ref }: Line): Promise<void> {
    return this.use('click', { ref });
  }

  submit(): Promise<void> {
    return this.click(this.named('Submit', /button/));
  }
}
