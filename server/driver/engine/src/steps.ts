// A locator as data. Mirrors `footlight_protocol::locator`, which prints it as code.

export interface Pattern {
  regex: string;
  flags: string;
}

export type TextMatch = { text: string; exact: boolean } | Pattern;

export interface RoleStep {
  kind: 'role';
  role: string;
  name?: TextMatch;
  description?: TextMatch;
  checked?: boolean;
  disabled?: boolean;
  expanded?: boolean;
  includeHidden?: boolean;
  level?: number;
  pressed?: boolean;
  selected?: boolean;
}

export type Step =
  /** Anything that `locator(string)` takes, `>>` included. */
  | { kind: 'selector'; selector: string }
  | RoleStep
  | { kind: 'text' | 'label' | 'placeholder' | 'altText' | 'title'; match: TextMatch }
  | { kind: 'testId'; attribute: string; match: TextMatch }
  | { kind: 'hasText' | 'hasNotText'; match: TextMatch }
  /** `chain` is `a.locator(b)`. `within` applies to all the steps before it, as in `a.within(b)`. */
  | { kind: 'has' | 'hasNot' | 'and' | 'or' | 'chain' | 'within'; locator: Step[] }
  | { kind: 'nth'; index: number }
  | { kind: 'visible'; visible: boolean }
  /** `getByRef`. The driver picks the frame from a prefix such as `f1`. */
  | { kind: 'ref'; ref: string }
  /** Goes into the iframe matched so far. The driver splits a locator here, so the engine never sees one. */
  | { kind: 'enterFrame' }
  /** `frameLocator()` with no selector. The driver resolves it too. */
  | { kind: 'anyFrame' };
