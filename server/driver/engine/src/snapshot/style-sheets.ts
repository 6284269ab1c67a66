// Tells when a script has changed a style sheet. That is no mutation, and the page's calls cannot be seen from here.
import { perQuery } from '../selectors/cache';
import { rootOf, textContent } from '../selectors/dom';

/** Of a longer sheet, only the number of rules and those at its ends are compared. */
const MAX_RULES_COMPARED = 20;

export interface SheetState {
  /** No other sheet has it, nor this one with other rules. */
  version: number;
  /** Absent while its source says the same. That is better, since a rule's own text loses shorthands with `var()`. */
  text?: string;
}

const states = new WeakMap<CSSStyleSheet, SheetState & { fingerprint: string }>();
let lastVersion = 0;

/** A sheet from another origin cannot be read, and so cannot have been changed. */
function rulesOf(sheet: CSSStyleSheet): ArrayLike<CSSRule> {
  try {
    return sheet.cssRules;
  } catch {
    return [];
  }
}

const textOf = (rules: ArrayLike<CSSRule>) => Array.from(rules, rule => rule.cssText).join('\n');

function fingerprintOf(sheet: CSSStyleSheet, countOnly: boolean): string {
  const rules = rulesOf(sheet);
  const { length } = rules;
  if (countOnly) return String(length);
  return length > MAX_RULES_COMPARED ? `${length}${rules[0]?.cssText}${rules[length - 1]?.cssText}` : textOf(rules);
}

const parse = perQuery((text: string) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  return sheet;
});

/** For a sheet that is seen for the first time. A linked one's source is not at hand. */
function differsFromSource({ href, ownerNode }: CSSStyleSheet, fingerprint: string, countOnly: boolean): boolean {
  if (href) return false;
  if (!ownerNode) return true;
  const source = textContent(ownerNode) ?? '';
  // To parse an `@import` would put a warning in the page's console.
  return !source.includes('@import') && fingerprintOf(parse(source), countOnly) !== fingerprint;
}

export const stateOf = perQuery((sheet: CSSStyleSheet): SheetState => {
  // Each of a thousand components may have a `<style>` of its own.
  const countOnly = !!sheet.ownerNode && rootOf(sheet.ownerNode) !== document;
  const fingerprint = fingerprintOf(sheet, countOnly);
  let state = states.get(sheet);
  if (state?.fingerprint !== fingerprint) {
    const isChanged = !!state || differsFromSource(sheet, fingerprint, countOnly);
    state = { fingerprint, version: ++lastVersion, text: isChanged ? textOf(rulesOf(sheet)) : undefined };
    states.set(sheet, state);
  }
  return state;
});

/** Zero for a sheet that has no effect. */
export const versionOf = (sheet: CSSStyleSheet | null): number =>
  sheet && !sheet.disabled ? stateOf(sheet).version : 0;
