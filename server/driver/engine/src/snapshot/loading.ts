// Loads what a restored document shows: its style sheets, images, frames and fonts.
import { afterDelay } from '../actionability/clock';
import { register } from '../elements/registry';
import type { FrameOwner } from '../generated';
import { boxOf, select } from '../selectors/dom';
import type { Built } from './build';
import { CURRENT_SRC, FRAME_PREFIX } from './format';

/** Resolves with the work, or at the deadline, which is a time of `performance.now()`. */
export function until(deadline: number, work: Promise<unknown>[]): Promise<void> {
  return new Promise(resolve => {
    const cancel = afterDelay(deadline - performance.now(), resolve);
    void Promise.allSettled(work).then(() => {
      cancel();
      resolve();
    });
  });
}

function loadOf(element: Element): Promise<unknown> {
  return new Promise(resolve => {
    for (const type of ['load', 'error']) element.addEventListener(type, resolve, { once: true });
  });
}

function loadsSheet(element: Element): boolean {
  if (element instanceof HTMLStyleElement) return !!element.sheet && element.textContent.includes('@import');
  if (!(element instanceof HTMLLinkElement) || element.disabled || !/^(text\/css)?$/i.test(element.type)) return false;
  return element.relList.contains('stylesheet') && !!element.getAttribute('href')?.trim() && URL.canParse(element.href);
}

export function sheetLoads(elements: Built[]): Promise<unknown>[] {
  return elements.filter(({ element }) => loadsSheet(element)).map(({ element }) => loadOf(element));
}

export function imageLoads(elements: Built[]): Promise<unknown>[] {
  const isLoading = (element: Element) =>
    element instanceof HTMLImageElement && !element.complete && element.loading !== 'lazy';
  return elements.filter(({ element }) => isLoading(element)).map(({ element }) => loadOf(element));
}

/** This screen may choose another of an image's sources than the page's did, and only that one was kept. */
export function pinImageSources(elements: Built[]): void {
  for (const { element: image, attributes } of elements) {
    const url = attributes[CURRENT_SRC];
    if (!(image instanceof HTMLImageElement) || !url || image.currentSrc === url || !/^https?:/.test(url)) continue;
    const picture = image.parentElement;
    const sources = picture instanceof HTMLPictureElement ? select(picture, 'source') : [];
    const candidates = [...sources, image].flatMap(source => source.getAttribute('srcset')?.split(/,\s+/) ?? []);
    const chosen = candidates
      .map(candidate => candidate.trim().split(/\s+/))
      .find(([source = '']) => URL.parse(source, document.baseURI)?.href === url);
    for (const source of sources) source.removeAttribute('srcset');
    // Its descriptor decides the image's size.
    image.srcset = `${url} ${chosen?.[1] ?? ''}`.trim();
  }
}

/** A font is asked for only once some text is laid out in it. */
export function fontLoads(root: Element): Promise<unknown>[] {
  boxOf(root);
  return [...document.fonts].filter(font => font.status === 'loading').map(font => font.loaded);
}

/** The page's own `src` is not kept. One of the same origin was most likely a path, which a locator may ask for. */
function sourceFor(url: URL, key: string): string {
  // Chromium leaves a frame empty that has the URL of two frames around it. Its own `Restore` puts the URL right.
  if (url.href.split('#')[0] === location.href.split('#')[0]) url.searchParams.set('frame', key);
  const path = url.pathname + url.search + url.hash;
  return URL.parse(path, document.baseURI)?.href === url.href ? path : url.href;
}

export function loadFrames(elements: Built[], urls: Record<string, string>) {
  const owners: FrameOwner[] = [];
  const loads: Promise<unknown>[] = [];
  const unused = new Map(Object.entries(urls));
  for (const { element, attributes } of elements) {
    if (!(element instanceof HTMLIFrameElement || element instanceof HTMLFrameElement)) continue;
    const key = attributes.src?.slice(FRAME_PREFIX.length) ?? '';
    const url = URL.parse(unused.get(key) ?? '');
    if (!url || !/^https?:$/.test(url.protocol)) continue;
    unused.delete(key);
    loads.push(loadOf(element));
    element.setAttribute('src', sourceFor(url, key));
    owners.push({ element: register(element), key });
  }
  return { owners, loads };
}
