// Takes an ARIA snapshot, as JSON or as YAML.
import type { Rect } from '../generated';
import type { OpNamed } from '../ops/op';
import { boxOf } from '../selectors/dom';
import { Condenser } from './condense';
import { forgetRefs } from './refs';
import type { StateName, States } from './states';
import { buildTree, type AriaChild, type AriaNode } from './tree';
import { toYaml } from './yaml';

/** A node as `ariaSnapshotJSON` gives it. */
export type JsonNode = States & {
  role: string;
  name?: string;
  active?: boolean;
  ariaHidden?: boolean;
  ref?: string;
  cursor?: 'pointer';
  box?: Rect;
  url?: string;
  placeholder?: string;
  text?: string;
  children?: (JsonNode | string)[];
};

export interface Snapshot {
  snapshot: string | JsonNode[];
  frames: { ref: string; element: Element }[];
}

/** The shortest of three forms that still resolves to the link's target. */
function shortUrl(href: string): string {
  const base = document.baseURI;
  const target = URL.parse(href, base);
  if (!target) return href;
  const page = base.replace(/#.*/, '');
  const forms = [target.href.slice(target.origin.length)];
  if (target.href.startsWith(page)) forms.unshift(target.href.slice(page.length));
  return forms.find(form => URL.parse(form, base)?.href === target.href) ?? target.href;
}

function roundedBox(element: Element): Rect {
  const { x, y, width, height } = boxOf(element);
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
}

export function printTree(tree: AriaChild[], options: Omit<OpNamed<'ariaSnapshot'>, 'name' | 'refPrefix'>): Snapshot {
  const forModel = options.mode === 'ai';
  const condenser = forModel ? new Condenser() : undefined;
  const frames: Snapshot['frames'] = [];

  function toJson(node: AriaNode, levelsLeft: number, inClickable = false): JsonNode {
    const json: JsonNode = { role: node.role };
    if (node.name && !condenser?.repeatsDescendants(node, levelsLeft)) json.name = node.name;
    for (const state in node.states)
      if (node.states[state as StateName]) json[state as StateName] = node.states[state as StateName];
    if (node.active) json.active = true;
    if (node.ref) json.ref = node.ref;
    // The cursor is inherited, so only the outermost element with a pointer is worth marking.
    if (node.pointer && !inClickable) json.cursor = 'pointer';
    if (options.boxes) json.box = roundedBox(node.element);
    if (node.ariaHidden) json.ariaHidden = true;

    const { url, placeholder } = node.properties;
    if (url !== undefined) json.url = (forModel ? shortUrl(url) : url).replace(/^(data:[^,]*,)[^]*/, '$1…');
    if (placeholder !== undefined) json.placeholder = placeholder;
    if (node.ref && node.role === 'iframe') frames.push({ ref: node.ref, element: node.element });

    const [first, second] = node.children;
    if (typeof first === 'string' && second === undefined) json.text = first;
    else if (first && levelsLeft > 0) {
      json.children = node.children.map(child =>
        typeof child === 'string' ? child : toJson(child, levelsLeft - 1, inClickable || node.pointer),
      );
    }
    return json;
  }

  const nodes = (condenser?.condense(tree) ?? tree).map(child =>
    typeof child === 'string' ? { role: 'text', text: child } : toJson(child, options.depth || Infinity),
  );
  return { snapshot: options.json ? nodes : toYaml(nodes), frames };
}

export function takeSnapshot(root: Element, options: OpNamed<'ariaSnapshot'>): Snapshot {
  forgetRefs();
  return printTree(buildTree(root, options.mode === 'ai' ? options : undefined), options);
}
