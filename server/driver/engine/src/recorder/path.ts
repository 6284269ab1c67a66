// Cuts the path of a stroke down to the few points that give it its shape.
import type { Point } from '../generated';
import { distance } from './events';

const MAX_POINTS = 14;
/** A hand strays this far from a straight line, in pixels. */
const TOLERANCE_PX = 3;

function distanceFromSegment(point: Point, from: Point, to: Point): number {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * across + (point.y - from.y) * down) / (across ** 2 + down ** 2 || 1);
  const share = Math.min(1, Math.max(0, along));
  return distance(point, { x: from.x + share * across, y: from.y + share * down });
}

/** Starts from the two ends, and keeps adding the point that lies furthest from what has been kept. */
export function simplified(path: Point[]): Point[] {
  const kept = new Set([0, path.length - 1]);
  while (kept.size < MAX_POINTS) {
    const corners = [...kept].sort((a, b) => a - b);
    let furthest = { index: -1, gap: TOLERANCE_PX };
    for (const [index, point] of path.entries()) {
      const from = path[corners.findLast(corner => corner <= index) ?? index] ?? point;
      const to = path[corners.find(corner => corner >= index) ?? index] ?? point;
      const gap = distanceFromSegment(point, from, to);
      if (gap > furthest.gap) furthest = { index, gap };
    }
    if (furthest.index < 0) break;
    kept.add(furthest.index);
  }
  return path.filter((_, index) => kept.has(index));
}
