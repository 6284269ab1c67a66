// Describes the element that a gesture is on, so that a replay finds it and hits it in the same way.
import { aimAt, pointAt } from '../actionability/geometry';
import { elementAt, obstacleAt } from '../actionability/hit-test';
import { isVisible, roleOf } from '../aria';
import { isContentEditable, isField, renderedAncestry } from '../elements/native';
import type { GestureTarget, Point, Preferences, Step } from '../generated';
import { bareRole, css, textOf } from '../inspect/candidates';
import { captionOrSelf } from '../inspect/containers';
import { withoutCount } from '../inspect/counts';
import { generateLocator, suggestLocators } from '../inspect/generator';
import { isInteractive, meantBy, summarize } from '../inspect/pick';
import { find, isOnly } from '../inspect/search';
import { normalizeWhiteSpace, withQueryCache } from '../selectors';
import { boxOf, matches, tagOf } from '../selectors/dom';
import { ownTexts } from '../selectors/element-text';

/** Anything larger than this, in pixels, is no icon. */
const ICON_SIZE = 64;

function textsIn(steps: Step[]): string[] {
  return steps.flatMap(step => {
    if ('locator' in step) return textsIn(step.locator);
    const match =
      step.kind === 'role' ? step.name : step.kind === 'text' || step.kind === 'hasText' ? step.match : null;
    if (!match) return [];
    return ['text' in match ? match.text : match.regex.replace(/^\^|\$$|\\/g, '')];
  });
}

export const isPositional = (steps: Step[]) => steps.some(step => step.kind === 'nth');

/** The best locator that owes nothing to `text`, which was not there before or will not be later. */
export function locatorWithout(element: Element, text: string, preferences: Preferences): Step[] | undefined {
  const isFree = (steps: Step[]) => !textsIn(steps).some(used => text.includes(used) || used.includes(text));
  const best = generateLocator(element, preferences);
  if (!text || isFree(best)) return best;
  const byOwnText = ownTexts(element)
    .map(normalizeWhiteSpace)
    .filter(Boolean)
    .map((own): Step[] => [{ kind: 'text', match: { text: own, exact: false } }]);
  const suggested = suggestLocators(element, preferences);
  const preferred = suggested.filter(steps => steps.length === 1 && steps[0]?.kind === preferences.order[0]);
  return [...preferred, ...byOwnText, bareRole(element), ...suggested].find(
    steps => steps.length > 0 && isFree(steps) && isOnly(element, steps),
  );
}

function byEditability(element: Element): Step[] | undefined {
  const step = css('[contenteditable]');
  const editors = find([step]);
  const index = editors.indexOf(element);
  if (index < 0) return undefined;
  return editors.length === 1 ? [step] : [step, { kind: 'nth', index }];
}

/** `passing` is text in the element that its locator must not use. An editor's own text never is. */
export function describe(element: Element, preferences: Preferences, passing = ''): GestureTarget {
  return withQueryCache(() => {
    const isEditor = isContentEditable(element);
    const text = isEditor ? textOf(element) : passing;
    const locator =
      locatorWithout(element, text, preferences) ?? byEditability(element) ?? generateLocator(element, preferences);
    const { element: id, role, name } = summarize(element);
    const words = name || summarize(captionOrSelf(element)).name;
    // The step's words leave out a count if its locator does.
    const lasting = textsIn(locator).includes(words) ? words : (withoutCount(words, element) ?? words);
    return { element: id, locator, role, name: lasting.replace(text, '').trim() };
  });
}

/** Whether a replayed click would reach it. A box that is styled through its label is hidden or covered. */
export function isHittable(element: Element): boolean {
  const centre = isVisible(element) && aimAt(element, undefined);
  return !!centre && !obstacleAt(centre, element);
}

/** A point of the viewport, as Playwright's `position`. */
export function positionIn(element: Element, point: Point): Point {
  const origin = pointAt(captionOrSelf(element), { x: 0, y: 0 });
  return { x: Math.floor(point.x - origin.x), y: Math.floor(point.y - origin.y) };
}

function isIconSized(element: Element): boolean {
  const { width, height } = boxOf(element);
  return Math.max(width, height) <= ICON_SIZE;
}

/** Whether a click in the middle of `element` might do something else than one on `hit`, which is a part of it. */
export function pointMatters(element: Element, hit: Element): boolean {
  if (matches(element, 'canvas, input[type=image], html, body')) return true;
  if (captionOrSelf(element) !== element) return false;
  const centre = aimAt(element, undefined);
  const atCentre = centre && elementAt(centre);
  if (!atCentre || !renderedAncestry(atCentre).includes(element)) return true;
  if (isField(element) || isContentEditable(element)) return false;

  const hasText = !!textOf(element);
  if (!isInteractive(element)) {
    // A backdrop has its dialog in the middle, and a slider's track or a map has nothing but places.
    const meant = meantBy(atCentre);
    // The whole box of a drop-down list opens it.
    if (roleOf(meant) === 'combobox' && boxOf(element).height <= ICON_SIZE && hit === element) return false;
    if (meant !== element && (isInteractive(meant) || !ownTexts(element).join('').trim())) return true;
    return !hasText && !isIconSized(element) && tagOf(element) !== 'img';
  }
  if (meantBy(atCentre) !== element) return true;
  if (roleOf(element) === 'slider') return !isIconSized(element);
  // The arrow of a tree item, or the cross of a chip.
  return hasText && !matches(element, 'a, button, summary') && hit !== element && !textOf(hit) && isIconSized(hit);
}
