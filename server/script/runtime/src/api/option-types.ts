// The types of options that several methods share.
import { boolean, count, float, listOf, oneOf, point, string, type Type } from '../core/validate';
import type { LoadState } from '../generated';

export const button = oneOf('left', 'right', 'middle');
export const waitState = oneOf('attached', 'detached', 'visible', 'hidden');

const actionOptions = { force: boolean, scroll: oneOf('auto', 'none'), trial: boolean };
export const checkOptions = { ...actionOptions, position: point };
export const hoverOptions = {
  ...checkOptions,
  modifiers: listOf(oneOf('Alt', 'Control', 'ControlOrMeta', 'Meta', 'Shift')),
};
export const dblclickOptions = { ...hoverOptions, button, delay: float, steps: count };
export const clickOptions = { ...dblclickOptions, clickCount: count, noWaitAfter: boolean };
export const dragOptions = { ...actionOptions, sourcePosition: point, targetPosition: point, steps: count };

/** `networkidle0` is Puppeteer's name, which Playwright still takes. */
export function loadState(value: unknown, path: string): LoadState {
  return oneOf(
    'load',
    'domcontentloaded',
    'networkidle',
    'commit',
  )(value === 'networkidle0' ? 'networkidle' : value, path);
}

export const pdfOptions = {
  displayHeaderFooter: boolean,
  footerTemplate: string,
  format: string,
  headerTemplate: string,
  landscape: boolean,
  outline: boolean,
  pageRanges: string,
  preferCSSPageSize: boolean,
  printBackground: boolean,
  scale: float,
  tagged: boolean,
};

/** A media feature, for which null turns emulation off. */
export function emulated(...choices: string[]): Type<string | null> {
  const choice = oneOf(...choices, 'no-override');
  return (value, path) => (value === null || value === 'no-override' ? null : choice(value, path));
}

export const mediaOptions = {
  colorScheme: emulated('dark', 'light', 'no-preference'),
  contrast: emulated('no-preference', 'more'),
  forcedColors: emulated('active', 'none'),
  reducedMotion: emulated('reduce', 'no-preference'),
};

/** CSS as text, or as an object whose keys may be in camel case. */
export function declarations(value: unknown, path: string): string {
  if (typeof value !== 'object' || value === null) return string(value, path);
  const dashed = (name: string) => (name.startsWith('--') ? name : name.replace(/[A-Z]/g, '-$&').toLowerCase());
  return Object.entries(value)
    .map(([name, setting]) => `${dashed(name)}: ${String(setting)}`)
    .join('; ');
}
