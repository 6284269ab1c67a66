// The <label> elements of a control. `element.labels` scans the page for each control; this scans it once.
import { perQuery } from '../selectors/cache';
import { rootOf, select } from '../selectors/dom';
import { selectAny, selectorList } from '../selectors/tree';

const LABELS = selectorList(['label'], 'label');

const labelsByControl = perQuery((tree: Node) => {
  const labels = new Map<Element, Element[]>();
  for (const label of select(tree, 'label')) {
    const { control } = label as Partial<HTMLLabelElement>;
    if (control) labels.set(control, [...(labels.get(control) ?? []), label]);
  }
  return labels;
});

export function labelsOf(control: Element): Element[] {
  return labelsByControl(rootOf(control)).get(control) ?? [];
}

export function labelledControlsIn(tree: Node): Iterable<Element> {
  return labelsByControl(tree).keys();
}

/** Those of shadow trees too. */
export const labelledControls = perQuery((root: Node): Set<Element> => {
  const controls = selectAny(root, LABELS).map(label => (label as Partial<HTMLLabelElement>).control);
  return new Set(controls.filter(control => !!control));
});
