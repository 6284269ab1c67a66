// Finds whether the page's handlers of an event do anything.
import { renderedAncestry } from '../elements/native';
import { TEXT_FIELDS } from '../elements/passwords';
import { attribute, isElement, rootOf, select } from '../selectors/dom';
import { valueOf } from './editables';
import { afterHandlers } from './events';

const OBSERVED = {
  subtree: true,
  childList: true,
  characterData: true,
  attributeOldValue: true,
  attributeFilter: ['class', 'style', 'hidden', 'disabled'],
};

/** To be called ahead of the handlers. How `focused` and what is around it are styled does not count. */
export function onReaction(event: Event, focused: Element, callBack: () => void): void {
  const root = rootOf(focused);
  const around = renderedAncestry(focused);
  const values = () => select(root, TEXT_FIELDS).map(valueOf).join('\n');
  const counts = ({ target, attributeName, oldValue }: MutationRecord) =>
    !attributeName || (isElement(target) && !around.includes(target) && attribute(target, attributeName) !== oldValue);

  const before = values();
  let hasChanged = false;
  const observer = new MutationObserver(records => (hasChanged ||= records.some(counts)));
  for (const tree of new Set([document, root])) observer.observe(tree, OBSERVED);
  afterHandlers(event, () => {
    if (hasChanged || observer.takeRecords().some(counts) || values() !== before) callBack();
  });
  setTimeout(() => observer.disconnect());
}
