// Writes a snapshot as YAML.
import type { JsonNode } from './snapshot';

/** A YAML key may not be longer than 1,024 characters. */
const LONGEST_NAME = 900;

const FLAGS = [
  'checked',
  'disabled',
  'expanded',
  'active',
  'invalid',
  'level',
  'pressed',
  'required',
  'selected',
] as const;
const ESCAPES: Record<string, string> = { '\b': 'b', '\f': 'f', '\n': 'n', '\r': 'r', '\t': 't', '"': '"', '\\': '\\' };

const NOT_PLAIN =
  /^$|^[\s\-&*[\],?!>|@"'#%]|\s$|[{}`]|:(\s|$)|\s#|(?!\t)\p{Cc}|^(y|n|yes|no|true|false|on|off|null|~)$/iu;

const needsQuotes = (text: string) => NOT_PLAIN.test(text) || !Number.isNaN(Number(text));

function scalar(text: string): string {
  if (!needsQuotes(text)) return text;
  const escape = (character: string) =>
    ESCAPES[character] ?? `x${character.charCodeAt(0).toString(16).padStart(2, '0')}`;
  return `"${text.replace(/["\\\p{Cc}]/gu, character => `\\${escape(character)}`)}"`;
}

function keyOf(node: JsonNode): string {
  let key = node.role;
  if (node.name && node.name.length <= LONGEST_NAME) key += ` ${JSON.stringify(node.name)}`;
  for (const flag of FLAGS) {
    const value = node[flag];
    if (value) key += value === true ? ` [${flag}]` : ` [${flag}=${value}]`;
  }
  if (node.ariaHidden) key += ' [aria-hidden]';
  if (node.ref) key += ` [ref=${node.ref}]`;
  if (node.cursor) key += ` [cursor=${node.cursor}]`;
  if (node.box) key += ` [box=${Object.values(node.box).join()}]`;
  return needsQuotes(key) ? `'${key.replaceAll("'", "''")}'` : key;
}

export function toYaml(nodes: JsonNode[]): string {
  const lines: string[] = [];

  function write(node: JsonNode | string, indent: string): void {
    if (typeof node === 'string') {
      lines.push(`${indent}- text: ${scalar(node)}`);
      return;
    }
    const head = `${indent}- ${keyOf(node)}`;
    const { url, placeholder, text, children } = node;
    if (url === undefined && placeholder === undefined && !children) {
      lines.push(text === undefined ? head : `${head}: ${scalar(text)}`);
      return;
    }
    lines.push(`${head}:`);
    if (url !== undefined) lines.push(`${indent}  - /url: ${scalar(url)}`);
    if (placeholder !== undefined) lines.push(`${indent}  - /placeholder: ${scalar(placeholder)}`);
    for (const child of text === undefined ? (children ?? []) : [text]) write(child, `${indent}  `);
  }

  for (const node of nodes) write(node, '');
  return lines.join('\n');
}
