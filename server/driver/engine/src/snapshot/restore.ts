// Makes this document that of a snapshot, whatever it has shown before.
import { nextFrame } from '../actionability/clock';
import type { FrameOwner } from '../generated';
import { setContent } from '../ops/document';
import type { OpNamed } from '../ops/op';
import { endAnimations } from './animations';
import { build, type Tree } from './build';
import { baseOf } from './format';
import { fontLoads, imageLoads, loadFrames, pinImageSources, sheetLoads, until } from './loading';
import { restoreFields, restoreFocus, restoreScroll, restoreTopLayer } from './state';

const LOAD_TIMEOUT_MS = 4000;

function resetDocument(doctype: string | undefined, url: string): void {
  const isStandard = doctype?.toLowerCase() === 'html';
  // Only the parser sets the mode.
  if (isStandard !== (document.compatMode === 'CSS1Compat')) setContent(isStandard ? '<!DOCTYPE html>' : '<html>');
  document.adoptedStyleSheets = [];
  document.documentElement?.remove();
  try {
    history.replaceState(null, '', url);
  } catch {
    // One with a user name is refused, and the `<base>` then stays.
  }
}

/** Each snapshot's head starts with a `<base>` that the page did not have. It is needed only if it says another place. */
function dropAddedBase({ elements }: Tree): void {
  const base = elements.find(({ element }) => element instanceof HTMLBaseElement);
  if (base && baseOf(base.attributes.href ?? '') === baseOf(location.href)) base.element.remove();
}

function adoptSheets({ adopted }: Tree): void {
  const parsed = new Map<string, CSSStyleSheet>();
  for (const [root, texts] of adopted) {
    root.adoptedStyleSheets = texts.map(text => {
      const known = parsed.get(text);
      if (known) return known;
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(text);
      parsed.set(text, sheet);
      return sheet;
    });
  }
}

export async function restore({ markup, doctype, url, frames }: OpNamed<'restore'>): Promise<FrameOwner[]> {
  const deadline = performance.now() + LOAD_TIMEOUT_MS;
  resetDocument(doctype, url);
  const tree = build(markup);
  const { root, elements, shadowRoots } = tree;
  dropAddedBase(tree);
  document.append(root);
  adoptSheets(tree);
  restoreFields(elements);
  restoreTopLayer(elements);

  const { owners, loads } = loadFrames(elements, frames);
  // The live view must not show the page without its styles. An animation leaves no mark on the DOM.
  const curtain = Element.prototype.animate.call(root, { opacity: [0, 0] }, LOAD_TIMEOUT_MS);
  await until(deadline, sheetLoads(elements));
  curtain.cancel();
  endAnimations([document, ...shadowRoots]);
  restoreScroll(elements);

  await until(deadline, [...imageLoads(elements), ...fontLoads(root), ...loads]);
  pinImageSources(elements);
  // `autofocus` acts at the next frame.
  const autofocus = elements.some(({ attributes }) => 'autofocus' in attributes) ? [nextFrame()] : [];
  await until(deadline, [...imageLoads(elements), ...autofocus]);
  for (const { element, attributes } of elements) {
    if (attributes.loading === 'lazy') Element.prototype.setAttribute.call(element, 'loading', 'lazy');
  }
  restoreFocus(elements);
  endAnimations([document, ...shadowRoots]);
  // Again, now that everything has its size.
  restoreScroll(elements);
  return owners;
}
