// Operations on the element that holds a child frame.
import { encloses, viewport } from '../actionability/geometry';
import { setGuard } from '../actionability/guard';
import { obstacleAt } from '../actionability/hit-test';
import { isFrameOwner, renderedAncestry } from '../elements/native';
import { preview } from '../elements/preview';
import type { Point } from '../generated';
import { done, Failure, waiting, type Outcome } from '../request/outcome';
import type { Target } from '../request/target';
import { boxOf } from '../selectors/dom';
import type { OpNamed } from './op';
import { OUTSIDE_VIEWPORT } from './pointer';
import { peek } from './read';

export function frameOwner(target: Target, wait: boolean): Outcome {
  const element = target.one();
  if (element && !isFrameOwner(element)) throw new Failure(`${preview(element)}, <iframe> was expected`);
  return wait && !element ? waiting() : peek(element);
}

export function mapFromFrame(owner: Element, op: OpNamed<'mapFromFrame'>, requestId: number): Outcome {
  const matrix = contentToViewport(owner);
  const points = op.points.map(point => transform(matrix, point));
  const [point] = points;
  if (op.hit && point) {
    const obstacle = encloses(viewport(), point) ? obstacleAt(point, owner) : OUTSIDE_VIEWPORT;
    if (obstacle) return waiting(obstacle);
    if (op.guard) setGuard({ requestId, gesture: op.guard, target: owner, point, mode: 'frame' });
  }
  return done(points);
}

export function mapIntoFrame(owner: Element, point: Point): Point {
  return transform(contentToViewport(owner).inverse(), point);
}

function transform(matrix: DOMMatrix, point: Point): Point {
  const { x, y } = matrix.transformPoint(point);
  return { x, y };
}

/** Styles give the rotation and scale, and the bounding box then gives the offset. Perspective is left out. */
function contentToViewport(owner: Element): DOMMatrix {
  const { a, b, c, d } = renderedAncestry(owner).reduce(
    (inner, element) => ownTransform(element).multiply(inner),
    new DOMMatrix(),
  );
  const style = getComputedStyle(owner);
  const pixels = (property: string) => parseFloat(style.getPropertyValue(property)) || 0;
  const edge = (side: string) => pixels(`border-${side}-width`) + pixels(`padding-${side}`);
  const addsEdges = style.boxSizing !== 'border-box';
  const width = pixels('width') + (addsEdges ? edge('left') + edge('right') : 0);
  const height = pixels('height') + (addsEdges ? edge('top') + edge('bottom') : 0);

  const box = boxOf(owner);
  const x = box.x - Math.min(0, a * width) - Math.min(0, c * height);
  const y = box.y - Math.min(0, b * width) - Math.min(0, d * height);
  return new DOMMatrix([a, b, c, d, x, y]).translate(edge('left'), edge('top'));
}

function ownTransform(element: Element): DOMMatrix {
  const { rotate, scale, transform, zoom } = getComputedStyle(element);
  const matrix = new DOMMatrix().scale(Number(zoom) || 1);
  if (rotate !== 'none') matrix.multiplySelf(new DOMMatrix(rotationFunction(rotate.split(' '))));
  if (scale !== 'none') matrix.scaleSelf(...scale.split(' ').map(Number));
  return matrix.multiply(new DOMMatrix(transform));
}

/** The `rotate` property is an angle, which may follow an axis's name or its vector. */
function rotationFunction(parts: string[]): string {
  if (parts.length === 2) return `rotate${parts[0]}(${parts[1]})`;
  return `${parts.length === 1 ? 'rotate' : 'rotate3d'}(${parts.join()})`;
}
