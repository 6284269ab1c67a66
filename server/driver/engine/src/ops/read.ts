// Operations that read elements and change nothing.
import { ownBox } from '../actionability/geometry';
import { ariaSnapshot } from '../aria';
import { innerTextOf, isField, native } from '../elements/native';
import { register } from '../elements/registry';
import { controlOf } from '../elements/retarget';
import { hasState } from '../elements/states';
import type { JsonValue, ReadKind, Rect, State } from '../generated';
import { done, Refusal, type Attempt, type Outcome } from '../request/outcome';
import type { Target } from '../request/target';
import { textContent } from '../selectors/dom';
import type { OpNamed } from './op';

export function peek(element: Element | undefined): Outcome {
  return { status: 'done', value: element !== undefined, element };
}

export function read(target: Target, what: ReadKind): Attempt {
  // A handle may hold a text node, whose text is not its parent's.
  if (what === 'textContent' && target.isHandle) return done(textContent(target.root()));
  return target.read(element => done(READERS[what](element)));
}

const READERS = {
  textContent,
  innerHTML: (element: Element) => native(element, 'innerHTML'),
  innerText(element: Element) {
    const text = innerTextOf(element);
    if (text === undefined) throw new Refusal('Node is not an HTMLElement');
    return text;
  },
  inputValue(element: Element) {
    const control = controlOf(element);
    if (!isField(control)) throw new Refusal('Node is not an <input>, <textarea> or <select> element');
    return control.value;
  },
};

export function readAll(elements: Element[], what: ReadKind): string[] {
  return elements.map(element => (what === 'innerText' ? innerTextOf(element) : textContent(element)) ?? '');
}

export function rects(elements: Element[], limit: number): { count: number; rects: Rect[] } {
  const boxes: Rect[] = [];
  for (const element of elements) {
    if (boxes.length >= limit) break;
    const box = ownBox(element);
    if (box) boxes.push(box);
  }
  return { count: elements.length, rects: boxes };
}

export function isInState(target: Target, state: State): Attempt {
  if (state !== 'visible' && state !== 'hidden') return target.act(element => done(hasState(element, state)));
  const element = target.one();
  const isVisible = element !== undefined && target.isVisible(element);
  return { status: 'done', value: isVisible === (state === 'visible'), element };
}

export function snapshot(root: Element, options: OpNamed<'ariaSnapshot'>): JsonValue {
  const { snapshot, frames } = ariaSnapshot(root, options);
  return { snapshot, frames: frames.map(({ ref, element }) => ({ ref, element: register(element) })) };
}
