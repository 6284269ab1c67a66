// Writes the document as markup, with a reference in place of each element that has not changed.
import { native } from '../elements/native';
import { firstChild, isElement, isText, nextSibling, shadowOf, tagOf, wordSet } from '../selectors/dom';
import type { Chain, Position } from './chain';
import { describe, isLeftOut, type Attachments } from './describe';
import * as format from './format';
import { stateOf, versionOf } from './style-sheets';

/** Most of a large page is these, and they seldom scroll. A `scroll` event tells of one that does. */
const UNMEASURED_TAGS = wordSet('tr td th a span b i em strong label button option li p');

/** An element or a shadow root whose children are being written. */
interface OpenNode {
  node: Element | ShadowRoot;
  next: Node | null;
  /** Whether what was written of its descendants still holds, unless they are dirty. */
  mayRefer: boolean;
  hasBox: boolean;
}

const scrollTopOf = (element: Element) => native(element, 'scrollTop');
const scrollLeftOf = (element: Element) => native(element, 'scrollLeft');
const baseUrlOf = () => document.baseURI;
const adopterOf = (node: Node) => (node instanceof ShadowRoot ? node : document);
const adoptedVersionsOf = (node: Node) => adopterOf(node).adoptedStyleSheets.map(versionOf).join();

export class MarkupWriter {
  private readonly parts: string[] = [];
  /** In place of recursion, since a page may be of any depth. */
  private readonly open: OpenNode[] = [];
  private nodeCount = 0;
  /** The body names the custom elements, which are known only at the end. */
  private body?: { part: number; attributes: format.Attributes };

  constructor(
    private readonly chain: Chain,
    private readonly attached: Attachments,
  ) {}

  write(root: Element): string {
    const { parts, open, chain } = this;
    this.writeElement(root, true);
    for (let parent = open.at(-1); parent; parent = open.at(-1)) {
      const node = parent.next;
      if (!node) {
        this.close(parent);
        continue;
      }
      parent.next = nextSibling(node);
      if (isElement(node)) this.writeElement(node, parent.mayRefer);
      else if (isText(node)) this.writeText(node.data);
    }
    if (this.body && chain.customElements.size > 0) {
      const { part, attributes } = this.body;
      parts[part] = JSON.stringify({ ...attributes, [format.CUSTOM_ELEMENTS]: [...chain.customElements].join() });
    }
    // Each node starts with a comma.
    return parts.join('').slice(1) || '["HTML",{}]';
  }

  private writeText(text: string): void {
    this.parts.push(`,${JSON.stringify(text.toWellFormed())}`);
    this.nodeCount++;
  }

  private writeReference({ snapshot, index }: Position): void {
    this.parts.push(`,[[${this.chain.snapshot - snapshot},${index}]]`);
  }

  private writeStart(name: string, attributes: format.Attributes): void {
    this.parts.push(`,[${JSON.stringify(name)},`, JSON.stringify(attributes));
  }

  private writeEnd(): Position {
    this.parts.push(']');
    return { snapshot: this.chain.snapshot, index: this.nodeCount++ };
  }

  private writeElement(element: Element, mayRefer: boolean): void {
    const { chain } = this;
    const written = mayRefer ? chain.written.get(element) : undefined;
    if (written && !written.isDirty) return this.writeReference(written);
    const tag = tagOf(element);
    chain.dropProbes(element);
    if (isLeftOut(element, tag)) return void chain.written.delete(element);

    const { attributes, text } = describe(element, tag, chain, this.attached);
    const hasBox = this.measure(element, tag, attributes);
    this.writeStart(native(element, 'nodeName'), attributes);
    if (tag === 'body') this.body ??= { part: this.parts.length - 1, attributes };
    if (tag === 'head') {
      this.writeStart('BASE', { href: format.baseOf(chain.probe(element, baseUrlOf)) });
      this.writeEnd();
    }
    if (text) this.writeText(text);
    // What has come into view must be measured again, to find what can scroll.
    mayRefer = !!written && (written.hadBox || !hasBox);
    this.open.push({ node: element, next: text === undefined ? firstChild(element) : null, mayRefer, hasBox });
    const shadowRoot = shadowOf(element);
    if (shadowRoot) this.writeShadowRoot(shadowRoot, mayRefer);
  }

  private writeShadowRoot(root: ShadowRoot, mayRefer: boolean): void {
    const written = mayRefer ? this.chain.written.get(root) : undefined;
    if (written && !written.isDirty) return this.writeReference(written);
    this.chain.dropProbes(root);
    this.chain.observe(root);
    this.writeStart('template', { [format.SHADOW_ROOT]: 'open' });
    this.open.push({ node: root, next: firstChild(root), mayRefer: !!written, hasBox: true });
  }

  /** Notes its scroll offsets, and says whether it has a box. A `scroll` event would come a frame too late. */
  private measure(element: Element, tag: string, attributes: format.Attributes): boolean {
    let maybeScrolls = tag === 'html' || tag === 'body' || tag === 'textarea' || this.chain.scrolled.has(element);
    if (!maybeScrolls && (UNMEASURED_TAGS.has(tag) || !(element instanceof HTMLElement))) return true;
    const height = native(element, 'clientHeight');
    const width = native(element, 'clientWidth');
    const hasBox = height > 0 || width > 0;
    maybeScrolls ||= hasBox && (native(element, 'scrollHeight') > height || native(element, 'scrollWidth') > width);
    if (!maybeScrolls) return hasBox;
    const top = this.chain.probe(element, scrollTopOf);
    const left = this.chain.probe(element, scrollLeftOf);
    if (top) attributes[format.SCROLL_TOP] = String(top);
    if (left) attributes[format.SCROLL_LEFT] = String(left);
    return hasBox;
  }

  private close({ node, hasBox }: OpenNode): void {
    this.open.pop();
    if (this.open.length === 0 || node instanceof ShadowRoot) this.writeAdoptedSheets(node);
    const { snapshot, index } = this.writeEnd();
    this.chain.written.set(node, { snapshot, index, isDirty: false, hadBox: hasBox });
  }

  private writeAdoptedSheets(root: Node): void {
    const { chain } = this;
    chain.probe(root, adoptedVersionsOf);
    for (const sheet of adopterOf(root).adoptedStyleSheets.filter(versionOf)) {
      const { version, text = '' } = stateOf(sheet);
      const written = chain.adoptedSheets.get(version);
      if (written && written.snapshot < chain.snapshot) {
        this.writeReference(written);
        continue;
      }
      this.writeStart('template', { [format.STYLE_SHEET]: text.toWellFormed() });
      chain.adoptedSheets.set(version, this.writeEnd());
    }
  }
}
