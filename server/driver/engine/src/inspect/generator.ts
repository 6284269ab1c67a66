// Writes a locator that matches one element alone.
import type { Step } from '../steps';

export declare function generateLocator(
  element: Element,
  options?: { testIdAttribute?: string; preferTestId?: boolean },
): Step[];
