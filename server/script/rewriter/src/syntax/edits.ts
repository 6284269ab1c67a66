// Changes parts of a step's text, and keeps the layout of the rest.
import type { Node } from '@babel/types';
import { parseStep } from './parse';
import { endOf, startOf, walk } from './tree';

interface Edit {
  start: number;
  end: number;
  text: string;
  /** Orders the edits at one place. */
  rank: number;
}

/** Make the edits of an outer node before those of the nodes in it. An edit within a replaced range is dropped. */
export class Edits {
  readonly #edits: Edit[] = [];

  constructor(readonly code: string) {}

  wrap(node: Node, before: string, after = ''): void {
    const order = this.#edits.length + 1;
    if (before) this.#edits.push({ start: startOf(node), end: startOf(node), text: before, rank: order });
    if (after) this.#edits.push({ start: endOf(node), end: endOf(node), text: after, rank: -order });
  }

  replace(start: number, end: number, text = ''): void {
    this.#edits.push({ start, end, text, rank: this.#edits.length + 1 });
  }

  /** With its lines, if it has them to itself. */
  removeStatement(node: Node): void {
    const margin = /(?<=^|\n)[ \t]*$/.exec(this.code.slice(0, startOf(node)));
    const [rest = '', lineEnd] = /^[ \t]*(\r?\n)?/.exec(this.code.slice(endOf(node))) ?? [];
    if (!lineEnd) this.replace(startOf(node), endOf(node) + rest.length);
    else if (margin) this.replace(margin.index, endOf(node) + rest.length);
    else this.replace(startOf(node), endOf(node));
  }

  apply(start = 0, end = this.code.length): string {
    let text = '';
    let position = start;
    for (const edit of this.#edits.toSorted((a, b) => a.start - b.start || a.rank - b.rank)) {
      if (edit.start < position) continue;
      text += this.code.slice(position, edit.start) + edit.text;
      position = edit.end;
    }
    return text + this.code.slice(position, end);
  }
}

/** Changes each line but those that start inside a literal, where a margin is part of the value. */
export function mapLines(code: string, change: (line: string) => string): string {
  const literals: Node[] = [];
  if (/`|\\\r?\n/.test(code)) {
    walk(parseStep(code).program, node => {
      if (node.type === 'TemplateElement' || node.type === 'StringLiteral') literals.push(node);
    });
  }
  return code.replace(/(?<=^|\n)[^\n]+/g, (line, at: number) =>
    literals.some(node => startOf(node) < at && at <= endOf(node)) ? line : change(line),
  );
}
