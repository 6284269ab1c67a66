// Finds where some words are in an element, so that the keys or the pointer can select them.
import { pointAt } from '../actionability/geometry';
import { isTextField } from '../elements/native';
import type { Point, TextSpan } from '../generated';
import { Failure } from '../request/outcome';

/** Where the words are, if they are there just once, or just once as whole words. */
function findOnce(text: string, words: string): [number, number] {
  const source = words
    .trim()
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replace(/\s+/g, '\\s+');
  const all = [...text.matchAll(new RegExp(source, 'gu'))];
  const whole = [...text.matchAll(new RegExp(`(?<![\\p{L}\\p{N}])${source}(?![\\p{L}\\p{N}])`, 'gu'))];
  const [match, another] = whole.length ? whole : all;
  if (!match) throw new Failure('The element does not have those words.');
  if (another)
    throw new Failure('The element has those words more than once. Give more of them, or a smaller element.');
  return [match.index, match.index + match[0].length];
}

/** An arrow key moves over one of these. */
const graphemesIn = (text: string) => [...new Intl.Segmenter().segment(text)].length;

function boxOfLetter(nodes: Text[], offset: number): DOMRect {
  const range = new Range();
  for (const node of nodes) {
    if (offset < node.length) {
      range.setStart(node, offset);
      range.setEnd(node, offset + 1);
      break;
    }
    offset -= node.length;
  }
  return range.getBoundingClientRect();
}

export function textSpan(element: Element, words: string): TextSpan {
  if (isTextField(element)) {
    const { value } = element;
    const [start, end] = findOnce(value, words);
    return { by: 'keys', skip: graphemesIn(value.slice(0, start)), length: graphemesIn(value.slice(start, end)) };
  }
  const nodes: Text[] = [];
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  const [start, end] = findOnce(nodes.map(node => node.data).join(''), words);
  const [first, last] = [boxOfLetter(nodes, start), boxOfLetter(nodes, end - 1)];
  const origin = pointAt(element, { x: 0, y: 0 });
  const within = (x: number, { top, height }: DOMRect): Point => ({
    x: Math.round(x - origin.x),
    y: Math.round(top + height / 2 - origin.y),
  });
  // A little inside each letter, since the caret goes to its nearer edge.
  const isRightToLeft = getComputedStyle(element).direction === 'rtl';
  const [from, to] = isRightToLeft ? [first.right - 1, last.left + 1] : [first.left + 1, last.right - 1];
  return { by: 'pointer', from: within(from, first), to: within(to, last) };
}
