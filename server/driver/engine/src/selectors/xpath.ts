// Finds elements by XPath, which does not enter shadow roots.
import type { Finder } from './by-text';
import { isElement } from './dom';
import { natively } from './error';

export function byXPath(source: string): Finder {
  const evaluate = (path: string, scope: Node) =>
    natively(() => document.evaluate(path, scope, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE));
  // A detached node gives a malformed path its error at no cost.
  evaluate(source, new Text());
  const relative = source.startsWith('/') ? `.${source}` : source;
  return scope => {
    const result = evaluate(scope === document ? source : relative, scope);
    const found: Element[] = [];
    for (let index = 0; index < result.snapshotLength; index++) {
      const node = result.snapshotItem(index);
      if (node && isElement(node)) found.push(node);
    }
    return found;
  };
}
