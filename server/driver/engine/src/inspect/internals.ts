// An element as DevTools would show it: its markup, attributes, box and computed styles, with no secret in them.
import { plainRect } from '../actionability/geometry';
import { styleOf } from '../aria/visibility';
import type { BoxModel, ElementInternals, Pair } from '../generated';
import { boxOf } from '../selectors/dom';
import { indentedHtml, maskedAttributes } from './markup';

/** They decide whether an element shows and takes a click. */
const TELLING_STYLES = (
  'display visibility opacity pointer-events position z-index width height overflow-x overflow-y transform ' +
  'clip-path content-visibility cursor color background-color font-family font-size font-weight'
).split(' ');
/** A picture in a data URL can be megabytes long. */
const LONGEST_STYLE = 500;

export function internalsOf(element: Element): ElementInternals {
  return {
    html: indentedHtml(element),
    attributes: maskedAttributes(element),
    box: boxModelOf(element),
    styles: stylesOf(element),
  };
}

function boxModelOf(element: Element): BoxModel {
  const sides = (property: (side: string) => string) =>
    ['top', 'right', 'bottom', 'left'].map(
      side => parseFloat(styleOf(element).getPropertyValue(property(side))) || 0,
    ) as BoxModel['margin'];
  return {
    rect: plainRect(boxOf(element)),
    margin: sides(side => `margin-${side}`),
    border: sides(side => `border-${side}-width`),
    padding: sides(side => `padding-${side}`),
  };
}

function stylesOf(element: Element): Pair[] {
  const style = styleOf(element);
  return [...new Set([...TELLING_STYLES, ...style])].map(name => {
    const value = style.getPropertyValue(name);
    return { name, value: value.length > LONGEST_STYLE ? `${value.slice(0, LONGEST_STYLE)}…` : value };
  });
}
