// Operations on the document as a whole.
import { nodeById } from '../elements/registry';
import { listenForGestures } from '../actionability/guard';
import type { JsonValue, WebStorageOp } from '../generated';
import { shadowRootsIn } from '../selectors/tree';

export function content(includeShadow: boolean): string {
  const doctype = document.doctype ? new XMLSerializer().serializeToString(document.doctype) : '';
  const root: Element | null = document.documentElement;
  if (!root) return doctype;
  const shadowRoots = includeShadow ? shadowRootsIn(document) : [];
  if (shadowRoots.length === 0) return doctype + root.outerHTML;
  // `getHTML` leaves out the element's own tags.
  const tags = (root.cloneNode() as Element).outerHTML;
  const closing = tags.lastIndexOf('</');
  return doctype + tags.slice(0, closing) + root.getHTML({ shadowRoots }) + tags.slice(closing);
}

export function setContent(html: string): undefined {
  document.open();
  listenForGestures();
  document.write(html);
  document.close();
}

export function metrics(): JsonValue {
  const roots = [document.documentElement, document.body].filter(root => root instanceof HTMLElement);
  const largest = (sizes: number[], fallback: number) => (sizes.length > 0 ? Math.max(...sizes) : fallback);
  const widths = roots.flatMap(root => [root.scrollWidth, root.offsetWidth, root.clientWidth]);
  const heights = roots.flatMap(root => [root.scrollHeight, root.offsetHeight, root.clientHeight]);
  return {
    scroll: { x: scrollX, y: scrollY },
    viewport: { width: innerWidth, height: innerHeight },
    page: { width: largest(widths, innerWidth), height: largest(heights, innerHeight) },
  };
}

export function webStorage({ area, action, key = '', value = '' }: WebStorageOp): JsonValue {
  const storage = area === 'local' ? localStorage : sessionStorage;
  switch (action) {
    case 'items':
      return Array.from({ length: storage.length }, (_, index) => {
        const name = storage.key(index) ?? '';
        return { name, value: storage.getItem(name) };
      });
    case 'get':
      return storage.getItem(key);
    case 'set':
      storage.setItem(key, value);
      return null;
    case 'remove':
      storage.removeItem(key);
      return null;
    case 'clear':
      storage.clear();
      return null;
  }
}

export function announce(elements: number[], type: string): null {
  const event = new Event(type, { composed: true });
  for (const target of [...elements.map(nodeById), window]) {
    // A form may have a field with the method's name.
    if (target) EventTarget.prototype.dispatchEvent.call(target, event);
  }
  return null;
}
