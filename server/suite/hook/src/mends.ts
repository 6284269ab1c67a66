// A locator that has been mended is mended for its later calls too, since its file is not loaded again.

import type { Mend, Origin } from './generated';
import { placeOf } from './stack';

const mends: { place: string; from: string; to: string }[] = [];

export function rememberMend(origins: Origin[], { origin: index, selector: to }: Mend): void {
  const origin = origins[index];
  if (origin?.selector) mends.push({ place: placeOf(origin), from: origin.selector, to });
}

/** The selector as the mended source would make it, and the origins that no mend has been applied for. */
export function mended(written: string, origins: Origin[]): { selector: string; asWritten: Origin[] } {
  let [selector, asWritten] = [written, origins];
  for (const { place, from, to } of mends) {
    const isMadeThere = origins.some(origin => placeOf(origin) === place);
    if (!isMadeThere || !`${selector} >> `.startsWith(`${from} >> `)) continue;
    selector = to + selector.slice(from.length);
    asWritten = asWritten.filter(origin => placeOf(origin) !== place);
  }
  return { selector, asWritten };
}

export function mendedOrigins(origins: Origin[]): Origin[] {
  return origins.map((origin, index) => ({
    ...origin,
    selector: origin.selector && mended(origin.selector, origins.slice(index)).selector,
  }));
}
