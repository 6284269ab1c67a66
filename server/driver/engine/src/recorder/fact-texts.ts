// The facts about a page's texts and the order of its rows. They are read from the top, wherever it is scrolled to.
import { DIALOGS, native } from '../elements/native';
import type { Fact } from '../generated';
import { excerpt } from '../inspect/candidates';
import { normalizeWhiteSpace } from '../selectors';
import { attribute, boxOf, childElements, isTag, matches, shadowOf, tagOf, wordSet } from '../selectors/dom';
import { fullText, ownTexts } from '../selectors/element-text';
import { selectDeep } from '../selectors/tree';
import { calledByName, EDITORS, firstText, isInPassing, isPassing, ROWS, type FactScope } from './fact-subjects';
import { isConcealed } from './survey';

const MAX_TEXTS = 300;
const MAX_ELEMENTS = 1500;
/** Of a long list, this many rows are read at each end, where new ones come. */
const ROWS_AT_EACH_END = 20;
const MAX_VIRTUAL_TEXTS = 20;

const UNREAD = wordSet('script style template noscript textarea input canvas iframe br path');
const LISTS =
  ':is(ul, ol, table, section, [role=list], [role=listbox], [role=grid], [role=tree], [role=region], [role=group])' +
  ':is([aria-label], [aria-labelledby])';
/** They may go by themselves, at a time of their own. */
export const NOTICES = '[role=alert], [role=status], :is([class*=toast i], [class*=snackbar i]):not(html, body)';
const NOTICE = 'a message';

/** The first texts of each list that draws only the rows in view, from when it was last seen at its top. */
const topsOfVirtualLists = new WeakMap<Element, Fact[]>();

function atBothEnds<T>(items: T[]): T[] {
  if (items.length <= 2 * ROWS_AT_EACH_END) return items;
  return [...items.slice(0, ROWS_AT_EACH_END), ...items.slice(-ROWS_AT_EACH_END)];
}

function areRows(one: Element, other: Element): boolean {
  if (tagOf(one) !== tagOf(other)) return false;
  const kindOf = (element: Element) => attribute(element, 'class')?.split(' ', 1)[0];
  return matches(other, ROWS) || (tagOf(one) === 'div' && !!kindOf(one) && kindOf(one) === kindOf(other));
}

/** A sentence with a bold word, or a line of code in colours, is one text. */
const isPhrase = (children: Element[]) =>
  children.every(child => matches(child, ':is(span, b, i, em, strong, mark, code):not(:has(*))'));

class TextReader {
  readonly found: Fact[] = [];
  private readonly visited = new Set<Element>();
  /** Where each element with a text lies. */
  private readonly boxes: DOMRect[] = [];

  constructor(private readonly scope: FactScope) {}

  visit(element: Element, outerSubject: string): void {
    if (this.found.length >= MAX_TEXTS || this.visited.size >= MAX_ELEMENTS) return;
    if (UNREAD.has(tagOf(element)) || this.visited.has(element)) return;
    this.visited.add(element);
    const box = boxOf(element);
    if (!this.isShown(element, box) || matches(element, EDITORS)) return;
    if (isTag(element, 'select')) return this.addOptions(element);

    const subject = this.subjectOf(element) ?? outerSubject;
    const shadow = shadowOf(element);
    const children = [...(shadow ? childElements(shadow) : []), ...childElements(element)];
    const isWhole = !shadow && isPhrase(children) && children.every(child => this.isShown(child, boxOf(child)));
    if (this.add(subject, isWhole ? fullText(element) : ownTexts(element).join(' '))) this.boxes.push(box);
    if (isWhole) return;

    const firstFact = this.found.length;
    const firstBox = this.boxes.length;
    this.visitAll(children, subject);
    if (isVirtualList(element, this.boxes, firstBox)) this.keepTopOnly(element, firstFact);
  }

  private visitAll(children: Element[], subject: string): void {
    let previous: Element | undefined;
    for (const child of atBothEnds(children)) {
      const count = this.found.length;
      const textBefore = this.found.at(-1)?.state ?? '';
      this.visit(child, subject);
      if (this.found.length === count) continue;
      if (previous && areRows(previous, child)) this.addOrder(subject, firstText(previous), firstText(child));
      // The text ahead of a column's first card is the column's title.
      else if (matches(child, '[draggable=true]')) this.addOrder(subject, textBefore, firstText(child));
      previous = child;
    }
  }

  /** A text of one pixel is for screen readers, and often tells where the focus is. */
  private isShown(element: Element, box: DOMRect): boolean {
    const isOnePixel = box.width > 0 && box.width <= 1 && box.height <= 1;
    return !isOnePixel && !isConcealed(element, box) && !isPassing(element, this.scope);
  }

  private subjectOf(element: Element): string | undefined {
    if (matches(element, NOTICES)) return NOTICE;
    return matches(element, LISTS) ? calledByName('list', element, this.scope) : undefined;
  }

  private add(subject: string, text: string): boolean {
    const state = normalizeWhiteSpace(text);
    if (!/[\p{L}\p{N}]/u.test(state) || this.scope.isSecret(state)) return false;
    this.found.push({ kind: 'text', subject, state });
    return true;
  }

  private addOrder(subject: string, first: string, second: string): void {
    const isFit = (text: string) => text && !this.scope.isSecret(text);
    if (isFit(first) && isFit(second)) this.add(subject, `${excerpt(first)} → ${excerpt(second)}`);
  }

  private addOptions(select: HTMLSelectElement): void {
    if (!select.multiple && select.size <= 1) return;
    const subject = calledByName('list', select, this.scope);
    for (const option of atBothEnds([...select.options])) this.add(subject, option.label);
  }

  /** Scrolling is no step, so the rows that it brings must not count as the effect of one. */
  private keepTopOnly(list: Element, firstFact: number): void {
    const drawn = this.found.splice(firstFact);
    if (native(list, 'scrollTop') === 0) topsOfVirtualLists.set(list, drawn.slice(0, MAX_VIRTUAL_TEXTS));
    this.found.push(...(topsOfVirtualLists.get(list) ?? []));
  }
}

/** It scrolls, and its texts, the boxes from `first` on, leave more than a screenful of it empty. */
function isVirtualList(element: Element, boxes: DOMRect[], first: number): boolean {
  if (boxes.length - first < 3 || element === document.body) return false;
  const visible = native(element, 'clientHeight');
  const whole = native(element, 'scrollHeight');
  if (!visible || whole < 2 * visible || getComputedStyle(element).overflowY === 'visible') return false;
  const own = boxes.slice(first);
  const covered = Math.max(...own.map(box => box.bottom)) - Math.min(...own.map(box => box.top));
  return whole - covered > visible;
}

export function textFacts(scope: FactScope): Fact[] {
  const reader = new TextReader(scope);
  // These tend to come last in a page, beyond what is read of a long one.
  for (const layer of atBothEnds(selectDeep(document, `${DIALOGS}, ${NOTICES}`))) {
    if (!isInPassing(layer, scope)) reader.visit(layer, '');
  }
  if (document.body) reader.visit(document.body, '');
  return reader.found;
}
