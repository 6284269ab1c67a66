// What the agent methods ask of the page engine. Mirrors `footlight_driver::agent`.
import type { ElementId, Rect } from '../contract';

export interface Condition {
  /** `salient`: part of a summary of the screen. */
  kind: 'key' | 'role' | 'type' | 'text' | 'containsText' | 'label' | 'attribute' | 'salient';
  /** Of an attribute or a state. */
  name: string;
  value: string;
  partial: boolean;
}

export interface Described {
  element: ElementId;
  /** The nearest of the other answers that holds it. */
  parent?: ElementId;
  /** The alternatives that it matches, by their place. */
  groups: number[];
  role: string;
  label: string;
  text: string;
  key: string | null;
  type: string;
  attrs: Record<string, string>;
  bounds: Rect | null;
  enabled: boolean;
  visible: boolean;
}

/** After each stands its `value`. */
export type AgentOp =
  /** What meets every condition of any one group, in the document's order. With `seek`, a miss scrolls lazy lists on. */
  | { name: 'agentElements'; groups: Condition[][]; limit: number; seek: boolean; testIdAttribute: string } // Described[]
  | { name: 'agentElement'; testIdAttribute: string } // Described
  /** Where a wheel moves the target, or the page if there is none. */
  | { name: 'wheelPoint'; sideways: boolean } // Point
  | { name: 'framesDrawn' }
  /** The gaps between the latest frames, in ms. */
  | { name: 'frameTimes'; windowMs: number }; // number[]
