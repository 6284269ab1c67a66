// The distances behind `:left-of`, `:right-of`, `:above`, `:below` and `:near`.

/** How far `box` is from `anchor`, or `undefined` if it does not lie that way or is beyond `limit`. */
type Distance = (box: DOMRect, anchor: DOMRect, limit?: number) => number | undefined;

const positive = (length: number) => Math.max(length, 0);

function directed(gap: (box: DOMRect, anchor: DOMRect) => number, offset: typeof gap): Distance {
  return (box, anchor, limit = Infinity) => {
    const length = gap(box, anchor);
    return length < 0 || length > limit ? undefined : length + offset(box, anchor);
  };
}

const verticalOffset = (box: DOMRect, anchor: DOMRect) =>
  positive(anchor.bottom - box.bottom) + positive(box.top - anchor.top);
const horizontalOffset = (box: DOMRect, anchor: DOMRect) =>
  positive(box.left - anchor.left) + positive(anchor.right - box.right);

export const LAYOUT_DISTANCES: Record<string, Distance> = {
  'right-of': directed((box, anchor) => box.left - anchor.right, verticalOffset),
  'left-of': directed((box, anchor) => anchor.left - box.right, verticalOffset),
  above: directed((box, anchor) => anchor.top - box.bottom, horizontalOffset),
  below: directed((box, anchor) => box.top - anchor.bottom, horizontalOffset),
  near(box, anchor, limit = 50) {
    const gaps = [box.left - anchor.right, anchor.left - box.right, anchor.top - box.bottom, box.top - anchor.bottom];
    const length = gaps.reduce((sum, gap) => sum + positive(gap), 0);
    return length > limit ? undefined : length;
  },
};
