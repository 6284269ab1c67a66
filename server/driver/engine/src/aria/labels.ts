// The <label> elements of a control. `element.labels` scans the page for each control; this scans it once.
import { perQuery } from '../selectors/cache';
import { hostOf, rootOf, select } from '../selectors/dom';

const labelsByControl = perQuery((tree: Node) => {
  const labels = new Map<Element, Element[]>();
  for (const label of select(tree, 'label')) {
    const { control } = label as Partial<HTMLLabelElement>;
    if (control) labels.set(control, [...(labels.get(control) ?? []), label]);
  }
  return labels;
});

const hasLabel = perQuery((root: ShadowRoot) => root.querySelector('label') !== null);

export function labelsOf(control: Element): Element[] {
  const tree = rootOf(control);
  // Of many shadow trees few have a label, and an empty index for each of the others is dear.
  if (hostOf(tree) && !hasLabel(tree as ShadowRoot)) return [];
  return labelsByControl(tree).get(control) ?? [];
}

export function labelledControlsIn(tree: Node): Iterable<Element> {
  return labelsByControl(tree).keys();
}
