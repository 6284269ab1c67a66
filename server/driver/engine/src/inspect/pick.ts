// Finds what a person means by a point, and sums it up.
import { encloses, fragmentsOf, ownBox, plainRect } from '../actionability/geometry';
import { elementAt } from '../actionability/hit-test';
import { roleOf } from '../aria/role';
import { isVisible, styleOf } from '../aria/visibility';
import { isContentEditable, isField, isFrameOwner, renderedAncestry } from '../elements/native';
import { register, type ElementId } from '../elements/registry';
import type { Point, Summary } from '../generated';
import { mapIntoFrame } from '../ops/frames';
import { boxOf, closest, hasAttribute, tagOf, wordSet } from '../selectors/dom';
import { selectDeep } from '../selectors/tree';
import { excerpt, hasOwnText, meaningfulRole, textOf } from './candidates';
import { maskDisplayed, maskedName } from './secrets';

const WIDGETS = wordSet(
  'button checkbox combobox link menuitem menuitemcheckbox menuitemradio option radio searchbox slider spinbutton ' +
    'switch tab textbox treeitem',
);

export function isInteractive(element: Element): boolean {
  if (WIDGETS.has(roleOf(element) ?? '') || isField(element) || tagOf(element) === 'summary') return true;
  return hasAttribute(element, 'contenteditable') && isContentEditable(element);
}

export function pickAt(point: Point): { frame: ElementId; point: Point } | { found: Summary } | null {
  const hit = elementAt(point);
  if (!hit) return null;
  if (isFrameOwner(hit)) return { frame: register(hit), point: mapIntoFrame(hit, point) };
  return { found: summarize(untouchableAt(point, hit) ?? meantBy(hit)) };
}

/** The button, and not the icon inside it. */
export function meantBy(hit: Element): Element {
  const ancestry = renderedAncestry(hit);
  return (
    ancestry.find(isInteractive) ??
    ancestry.find(element => roleOf(element) === 'heading') ??
    closest(hit, 'svg [aria-label], svg [role], svg text, svg') ??
    hit
  );
}

/** Component libraries give a disabled control `pointer-events: none`, so the hit is on what lies behind it. */
function untouchableAt(point: Point, hit: Element): Element | undefined {
  return selectDeep(hit, ':disabled, [aria-disabled=true], .disabled').find(
    element =>
      encloses(boxOf(element), point) &&
      styleOf(element).pointerEvents === 'none' &&
      isInteractive(element) &&
      isVisible(element),
  );
}

export function summarize(element: Element): Summary {
  const [fragment] = fragmentsOf(element);
  return {
    element: register(element),
    role: meaningfulRole(element) ?? tagOf(element),
    name: maskedName(element) || (hasOwnText(element) ? excerpt(maskDisplayed(textOf(element), element)) : ''),
    rect: ownBox(element) ?? (fragment && plainRect(fragment)),
  };
}
