// Aims a gesture inside an SVG drawing, whose middle says nothing about the shape that was hit.
import { aimAt } from '../actionability/geometry';
import { elementAt } from '../actionability/hit-test';
import { isInteractive } from '../inspect/pick';
import { boxOf, closest, tagOf } from '../selectors/dom';
import type { Reporter } from './reporter';
import { isPositional } from './targets';

/** A drawing that is no larger than this, in pixels, is an icon. */
const ICON_SIZE = 64;

interface Aim {
  element: Element;
  needsPosition: boolean;
}

/** The shape, if it can be told from the others and is there in its own middle. Otherwise the point in the drawing. */
export function aimInDrawing(meant: Element, hit: Element, reporter: Reporter): Aim | undefined {
  if (tagOf(meant) !== 'svg' || isInteractive(meant)) return undefined;
  const { width, height } = boxOf(meant);
  if (Math.max(width, height) <= ICON_SIZE) return undefined;
  const shape = closest(hit, 'svg :is([id], [data-testid], [data-id]), svg');
  const isNamed = shape && tagOf(shape) !== 'svg' && !isPositional(reporter.describe(shape).locator);
  const middle = isNamed && aimAt(shape, undefined);
  if (middle && elementAt(middle) === hit) return { element: shape, needsPosition: false };
  return { element: meant, needsPosition: true };
}
