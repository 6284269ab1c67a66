// Dresses the document for a screenshot, and puts it back afterwards.
import { ownBox } from '../actionability/geometry';
import { nodeById } from '../elements/registry';
import type { Target } from '../request/target';
import { isElement } from '../selectors/dom';
import { shadowRootsIn } from '../selectors/tree';
import type { OpNamed } from './op';
import { legibleSecrets } from './secrets';

type Root = Document | ShadowRoot;

// In a layer, where `!important` outranks the page's own whatever their specificity.
const HIDE_CARET = '@layer { * { caret-color: transparent !important } }';
const XHTML = 'http://www.w3.org/1999/xhtml';

const undoSteps: (() => void)[] = [];

export async function prepareScreenshot(op: OpNamed<'prepareScreenshot'>, target: Target): Promise<void> {
  restoreAfterScreenshot();
  const roots = [document, ...shadowRootsIn(document)];
  if (op.style) addStyle(roots, op.style);
  if (op.hideCaret) addStyle(roots, HIDE_CARET);
  if (op.disableAnimations) roots.forEach(stopAnimations);
  // Laying out starts the download of any font that the new styles need.
  document.documentElement?.getBoundingClientRect();
  if (document.fonts.status === 'loading') await document.fonts.ready;
  const masked = [...op.masks.map(nodeById), ...(op.coverSecrets ? legibleSecrets() : [])];
  if (masked.length > 0 && !target.aborted) addMasks(masked, op.maskColor);
}

export function restoreAfterScreenshot(): undefined {
  for (const undo of undoSteps.splice(0)) undo();
}

/** An adopted sheet adds no element, and a content security policy does not block it. */
function addStyle(roots: Root[], css: string): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  for (const root of roots) {
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    undoSteps.push(() => (root.adoptedStyleSheets = root.adoptedStyleSheets.filter(other => other !== sheet)));
  }
}

/** A finite animation jumps to its end. An endless one is taken off, and starts over afterwards. */
function stopAnimations(root: Root): void {
  const stop = () => {
    for (const animation of root.getAnimations()) {
      if (!animation.effect || animation.playbackRate === 0) continue;
      if (animation.effect.getComputedTiming().endTime === Infinity) {
        animation.cancel();
        undoSteps.push(() => animation.play());
      } else {
        animation.finish();
      }
    }
  };
  stop();
  for (const type of ['animationstart', 'transitionrun']) {
    root.addEventListener(type, stop, true);
    undoSteps.push(() => root.removeEventListener(type, stop, true));
  }
}

/** The masks are in a shadow root, away from the page's styles, and in the top layer, above its dialogs. */
function addMasks(nodes: (Node | undefined)[], color: string): void {
  const create = (css: string) => {
    const element = document.createElementNS(XHTML, 'div');
    element.style.cssText = css;
    return element;
  };
  const layer = create('all: initial; position: absolute; left: 0; top: 0; pointer-events: none');
  layer.popover = 'manual';
  for (const node of nodes) {
    const box = node && isElement(node) && ownBox(node);
    if (!box) continue;
    const place = `left: ${box.x + scrollX}px; top: ${box.y + scrollY}px`;
    const mask = create(`position: absolute; ${place}; width: ${box.width}px; height: ${box.height}px`);
    mask.style.backgroundColor = color;
    layer.append(mask);
  }
  const host = create('display: contents !important');
  host.attachShadow({ mode: 'closed' }).append(layer);
  document.documentElement.append(host);
  undoSteps.push(() => host.remove());
  layer.showPopover();
}
