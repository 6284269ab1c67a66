// Reads the binary's commands and flags from its `--help`.
import assert from 'node:assert/strict';
import { runCommand } from '../server/harness';

/** A command, an argument or a flag, with what the help says of it. */
export interface Item {
  name: string;
  words: string;
}

export interface Help {
  text: string;
  items: Item[];
  flags: string[];
}

/** An item is indented by two or six spaces. Its words follow a gap, or stand further in on the next lines. */
const ITEM = /^(?: {2}| {6})(?:-\w, )?(--[\w-]+|[<[]?[\w-]+[>\]]?)(?:\.\.\.)?(?: <[^>]+>)?(.*(?:\n+ {7,}.*)*)/gm;

export async function readHelp(...command: string[]): Promise<Help> {
  const { status, stdout: text, stderr } = await runCommand([...command, '--help']);
  assert.equal(status, 0, stderr);
  const lists = text.replace(/^Usage:.*(\n .*)*/m, '').replace(/^Examples:[^]*/m, '');
  const items = [...lists.matchAll(ITEM)].map(([, name = '', rest = '']) => ({
    name,
    words: rest.replace(/\[(env|default|possible\s+values):[^\]]*\]/g, '').trim(),
  }));
  return { text, items, flags: items.map(({ name }) => name).filter(name => name.startsWith('--')) };
}

export function commandsIn({ items }: Help): string[] {
  return items.map(({ name }) => name).filter(name => /^[a-z]/.test(name) && name !== 'help');
}
