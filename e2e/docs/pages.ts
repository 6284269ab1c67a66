// The manual's pages, taken apart into fenced blocks and the prose around them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** By their paths from the root. */
export const PAGES = [
  'README.md',
  'CONTRIBUTING.md',

  ...readdirSync(join(ROOT, 'docs')).flatMap(name => (name.endsWith('.md') ? [`docs/${name}`] : [])),
];

const FENCE = /^( *)(`{3,}|~{3,})(.*)\n([^]*?)^ *\2 *$/gm;

export interface Block {
  page: string;
  line: number;
  language: string;
  text: string;
  /** The inline code of the paragraph that follows it. */
  mentions: string[];
}

export const readInRoot = (path: string): string => readFileSync(join(ROOT, path), 'utf8');

const inlineCode = (prose: string) => [...prose.matchAll(/`([^`\n]+)`/g)].map(([, code = '']) => code);

export function blocksOf(page: string): Block[] {
  const source = readInRoot(page);
  return [...source.matchAll(FENCE)].map(({ index, 0: whole, 1: indent = '', 3: language = '', 4: text = '' }) => ({
    page,
    line: source.slice(0, index).split('\n').length,
    language: language.trim(),
    text: text.replace(new RegExp(`^${indent}`, 'gm'), ''),
    mentions: inlineCode(
      source
        .slice(index + whole.length)
        .trimStart()
        .split('\n\n')[0] ?? '',
    ),
  }));
}

/** The text of the first block of a page that has `part` in it. */
export function blockWith(page: string, part: string): string {
  const block = blocksOf(page).find(({ text }) => text.includes(part));
  if (!block) throw new Error(`${page} has no block with ${part}`);
  return block.text;
}

export const proseOf = (page: string): string => readInRoot(page).replace(FENCE, '');
