// Matches a page against the template of `toMatchAriaSnapshot`.
import { normalizeWhiteSpace } from '../selectors/text-match';
import { printTree } from './snapshot';
import { STATE_NAMES } from './states';
import { parseTemplate, type NodeTemplate } from './template';
import { buildTree, fragmentOf, type AriaChild, type Holder } from './tree';

type Template = NodeTemplate | string;
type Candidate = Holder | string;

function textMatches(text: string, expected: string): boolean {
  const normalized = normalizeWhiteSpace(expected);
  if (!normalized || text === normalized || text === expected) return true;
  if (!text || !/^\/[^]*\/$/.test(expected)) return false;
  try {
    return new RegExp(expected.slice(1, -1)).test(text);
  } catch {
    // Then it was meant as plain text.
    return false;
  }
}

function nameMatches(name: string, expected: NodeTemplate['name']): boolean {
  if (!expected) return true;
  return typeof expected === 'string' ? name === expected : !!name && expected.test(name);
}

function containsInOrder(children: AriaChild[], templates: Template[]): boolean {
  let matched = 0;
  for (const child of children) {
    const template = templates[matched];
    if (template === undefined) break;
    if (nodeMatches(child, template, false)) matched++;
  }
  return matched === templates.length;
}

function nodeMatches(node: Candidate, template: Template, inDeepEqual: boolean): boolean {
  if (typeof node === 'string' || typeof template === 'string') {
    return typeof node === 'string' && typeof template === 'string' && textMatches(node, template);
  }
  if (template.role !== 'fragment' && template.role !== node.role) return false;
  if (STATE_NAMES.some(name => name in template.states && template.states[name] !== node.states[name])) return false;
  if (!nameMatches(node.name, template.name) || !textMatches(node.properties.url ?? '', template.url ?? ''))
    return false;

  const mode = template.mode ?? (inDeepEqual ? 'deep-equal' : 'contain');
  if (mode === 'contain') return containsInOrder(node.children, template.children);
  return (
    node.children.length === template.children.length &&
    template.children.every((child, index) => nodeMatches(node.children[index] ?? '', child, mode === 'deep-equal'))
  );
}

function occursIn(node: Candidate, template: Template): boolean {
  if (nodeMatches(node, template, false)) return true;
  return typeof node !== 'string' && node.children.some(child => occursIn(child, template));
}

/** The page's own snapshot is printed only if the outcome is not the `wanted` one. */
export function matchTemplate(root: Element, yaml: unknown, wanted: boolean): { matches: boolean; received: string } {
  const template = parseTemplate(yaml);
  const children = buildTree(root);
  const matches = occursIn(fragmentOf(children), template);
  if (matches === wanted) return { matches, received: '' };
  return { matches, received: printTree(children, { mode: 'default', boxes: false, json: false }).snapshot as string };
}
