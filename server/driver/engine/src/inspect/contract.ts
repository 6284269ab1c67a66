// The inspector's operations, which extend those of ../contract.ts. None of them changes the page.
import type { ElementId, Point, Rect } from '../contract';
import type { Step } from '../steps';

export type Strategy = 'role' | 'label' | 'placeholder' | 'text' | 'testId';

export interface Preferences {
  /** Best first. */
  order: Strategy[];
  testIdAttribute: string;
}

/** What the failed call needed of its element. `none` is a read; `action` is for a locator with no call. */
export type Need = 'none' | 'visible' | 'action' | 'hover' | 'edit' | 'check' | 'select';

export interface Summary {
  element: ElementId;
  /** Its ARIA role, or its tag if it has none. */
  role: string;
  name: string;
  /** In this frame's viewport. */
  rect: Rect | null;
}

export interface Assertion {
  /** Under its JavaScript name, such as `toHaveValue`. */
  matcher: string;
  not: boolean;
  arguments: string[];
}

export interface Diagnosis {
  /** Whole sentences for a QA engineer, the likeliest cause first. None if the locator meets the need. */
  reasons: string[];
  /** Locators for this document, best first. None is for another record, such as another row of a table. */
  fixes: {
    locator: Step[];
    /** How sure it is, from 0 to 1. It compares across frames. */
    score: number;
    /** The sentence that goes with this fix, if it is not the same for all. */
    reason?: string;
    /** It is for the thing that the locator meant, within its scopes, filters and states. False when in doubt. */
    keepsTarget: boolean;
    /** It asks for every name and text that the locator did, and no more loosely. */
    keepsWords: boolean;
    /** Its element holds a password. */
    isSecretField: boolean;
  }[];
}

export interface TreeNode {
  /** Absent for a run of text, whose role is `text`. */
  element?: ElementId;
  depth: number;
  role: string;
  name: string;
  /** Such as `disabled`, `checked` or `level 2`. */
  states: string[];
  /** The driver puts the frame's own nodes under it. */
  isFrame: boolean;
}

/** After each operation stands its `value`. */
export type InspectOp =
  /** Has no target. Gives what a person means by that point: the button, not the icon inside it. */
  | { name: 'elementAt'; point: Point } // null | { frame: ElementId, point: Point } | { found: Summary }
  /** On one element. */
  | { name: 'summary' } // Summary
  /** On one element. Each locator matches it alone in this document, and each assertion holds now. */
  | { name: 'candidates'; preferences: Preferences } // { locators: Step[][], assertions: Assertion[] }
  /** Takes the request's steps, whatever they match. It may watch a few frames to see motion. */
  | { name: 'diagnose'; need: Need; preferences: Preferences } // Diagnosis
  /** What is on offer inside the matches of the request's steps, or in the document. `name` is for one `role`. */
  | {
      name: 'vocabulary';
      of: 'role' | 'name' | 'label' | 'placeholder' | 'text' | 'altText' | 'title' | 'testId';
      role?: string;
      /** Only words that contain this, ignoring case. */
      containing: string;
      testIdAttribute: string;
      limit: number;
    } // { word: string, count: number }[]
  /** Has no target. In document order, without what is hidden from assistive technology. */
  | { name: 'tree'; limit: number }; // { nodes: TreeNode[], truncated: boolean }
