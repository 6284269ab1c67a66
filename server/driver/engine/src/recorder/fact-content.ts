// Reads what an editor or a canvas holds.
import { normalizeWhiteSpace } from '../selectors';
import { firstChild, isElement, isText, matches, nextSibling, tagOf, wordSet } from '../selectors/dom';

const FORMATS = wordSet('a b i u s strong em strike del mark code sub sup h1 h2 h3 h4 h5 h6 ol ul li blockquote pre');
const LINES = wordSet('p div br');
/** Editors put these in to hold the caret. */
const INVISIBLE = /[\u200b\u2060\ufeff]/g;
const MAX_NODES = 1000;
/** In pixels. */
const THUMBNAIL_SIZE = 48;

/** The text with its formatting, as in `Hi <b>there</b>`, and with `¶` between its lines. */
export function editorContent(editor: Element): string {
  let budget = MAX_NODES;
  const contentOf = (parent: Element): string => {
    let content = '';
    for (let node = firstChild(parent); node && budget-- > 0; node = nextSibling(node)) {
      if (isText(node)) content += node.data.replace(INVISIBLE, '');
      else if (isElement(node) && !matches(node, 'style, script, [aria-hidden=true]')) content += markupOf(node);
    }
    return content;
  };
  const markupOf = (element: Element): string => {
    const tag = tagOf(element);
    const content = contentOf(element);
    if (tag === 'img') return '<img>';
    if (LINES.has(tag)) return `\0${content}\0`;
    return FORMATS.has(tag) && /[^\s\0]/.test(content) ? `<${tag}>${content}</${tag}>` : content;
  };
  return contentOf(editor).split('\0').map(normalizeWhiteSpace).filter(Boolean).join(' ¶ ');
}

/** Whether it is all one colour, if that can be told. It reads a copy, since `getContext` would change the canvas. */
export function isBlank(canvas: HTMLCanvasElement): boolean | undefined {
  const copy = new OffscreenCanvas(THUMBNAIL_SIZE, THUMBNAIL_SIZE).getContext('2d', { willReadFrequently: true });
  if (!copy) return undefined;
  try {
    // The default quality would skip a thin line.
    copy.imageSmoothingQuality = 'medium';
    copy.drawImage(canvas, 0, 0, THUMBNAIL_SIZE, THUMBNAIL_SIZE);
    const pixels = new Uint32Array(copy.getImageData(0, 0, THUMBNAIL_SIZE, THUMBNAIL_SIZE).data.buffer);
    return pixels.every(pixel => pixel === pixels[0]);
  } catch {
    // It has no pixels, or some from another origin.
    return undefined;
  }
}
