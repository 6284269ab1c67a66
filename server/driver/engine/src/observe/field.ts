// What a control is and holds, for a tool that must choose how to set it and then see that it is set.
import { flatChildren } from '../aria/flat-tree';
import { checkedState } from '../aria/states';
import { innerTextOf, isTextField, renderedAncestry } from '../elements/native';
import { controlOf } from '../elements/retarget';
import type { Field, FieldKind } from '../generated';
import { isPasswordField } from '../inspect/secrets';
import { closest, isElement, isTag, isText, matches } from '../selectors/dom';
import { normalizeWhiteSpace } from '../selectors/text-match';
import { said } from './captions';
import { isEditorInput } from './targets';

/** How many ancestors make up the widget that a field is a part of. */
const WIDGET_DEPTH = 5;
const LONGEST_SURROUNDINGS = 20_000;

function kindOf(control: Element): FieldKind {
  if (isEditorInput(control)) return 'editor';
  if (isTag(control, 'select')) return 'select';
  if (matches(control, 'input[type=file]')) return 'file';
  if (checkedState(control) !== undefined) return 'checkable';
  const isPicked = isTag(control, 'input') && /color|date|month|range|time|week/.test(control.type);
  return isPicked ? 'picked' : 'text';
}

/** The texts and the fields' values, in document order. */
function contentsOf(root: Element): string {
  let contents = '';
  const rest: Node[] = [root];
  for (let node = rest.pop(); node && contents.length < LONGEST_SURROUNDINGS; node = rest.pop()) {
    if (isText(node)) contents += node.data;
    if (!isElement(node) || matches(node, 'script, style')) continue;
    if (isTextField(node)) contents += node.value;
    else for (const child of [...flatChildren(node)].reverse()) rest.push(child);
  }
  return contents;
}

export function field(element: Element): Field {
  const control = controlOf(element);
  const list = isTag(control, 'select') ? control : undefined;
  const widget =
    renderedAncestry(control)
      .slice(0, isEditorInput(control) ? 2 : WIDGET_DEPTH)
      .at(-1) ?? control;
  return {
    kind: kindOf(control),
    value: isTextField(control) ? control.value : (innerTextOf(control) ?? ''),
    surroundings: contentsOf(widget),
    isSecret: isPasswordField(control),
    isMultiple: list?.multiple ?? false,
    options: [...(list?.options ?? [])].map(option => {
      const group = closest(option, 'optgroup');
      return {
        label: normalizeWhiteSpace(option.label),
        value: option.value,
        group: group ? said(group, 'label') : '',
      };
    }),
  };
}
