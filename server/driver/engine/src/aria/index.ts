// What assistive technology would make of an element: its role, name and states, and snapshots of them.
import type { SnapshotOptions } from '../contract';

export class TemplateError extends Error {}
export declare function roleOf(element: Element): string | null;
export declare function accessibleName(element: Element): string;
export declare function accessibleDescription(element: Element): string;
export declare function accessibleErrorMessage(element: Element): string;
export declare function checkedState(element: Element): boolean | 'mixed' | undefined;
export declare function isDisabled(element: Element): boolean;
export declare function readonlyState(element: Element): boolean | undefined;
export declare function isVisible(element: Element): boolean;
export declare function elementText(element: Element): string;
export declare function ariaSnapshot(
  root: Element,
  options: SnapshotOptions,
): { snapshot: unknown; frames: { ref: string; element: Element }[] };
export declare function matchAriaSnapshot(root: Element, template: unknown): { matches: boolean; received: string };
