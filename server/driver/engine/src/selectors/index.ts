// Finds the elements that a locator matches.
import { isVisible } from '../aria/visibility';
import { shareTestIdAttribute } from '../flutter';
import type { Step } from '../generated';
import { byRole } from './by-role';
import { byAttribute, byLabel, byText, holdersOf, type Finder } from './by-text';
import { withQueryCache } from './cache';
import { attributeNames, byRef, compileSelector } from './engines';
import { SelectorError } from './error';
import { checkedPipeline, combine, keep, keepAmong, nth, pipeline, search, type Stage } from './stages';
import { verbatimTest } from './text-match';

export { withQueryCache } from './cache';
export { SelectorError } from './error';
export { normalizeWhiteSpace } from './text-match';

function compileStep(step: Step): Stage {
  switch (step.kind) {
    case 'role':
      return search(byRole(step));
    case 'text':
      return search(byText(step.match));
    case 'label':
      return search(byLabel(step.match));
    case 'placeholder':
    case 'title':
    case 'altText':
      return search(byAttribute([step.kind === 'altText' ? 'alt' : step.kind], verbatimTest(step.match)));
    case 'testId':
      shareTestIdAttribute(step.attribute);
      return search(byAttribute(attributeNames(step.attribute), verbatimTest(step.match)));
    case 'hasText':
    case 'hasNotText':
      return keepAmong(holdersOf(step.match), step.kind === 'hasText');
    case 'has':
    case 'hasNot':
    case 'and':
    case 'or':
    case 'chain':
      return combine(step.kind, compileSteps(step.locator));
    case 'nth':
      return nth(step.index);
    case 'visible':
      return keep(element => isVisible(element) === step.visible);
    case 'ref':
      return search(byRef(step.ref));
    default:
      throw new SelectorError('Frame locators are not allowed inside composite locators');
  }
}

function compileSteps(steps: Step[]): Stage[] {
  let stages: Stage[] = [];
  steps.forEach(step => {
    if (step.kind === 'within') stages = [...compileSteps(step.locator), search(pipeline(stages))];
    else if (step.kind === 'selector') stages.push(...compileSelector(step.selector, stages.length === 0));
    else stages.push(compileStep(step));
  });
  return stages;
}

/** Throws `SelectorError` for a malformed step, whatever is on the page. */
export function compile(steps: Step[]): Finder {
  return checkedPipeline(compileSteps(steps));
}

/** The matches, in Playwright's order. */
export function queryAll(steps: Step[], root: Node): Element[] {
  return withQueryCache(() => compile(steps)(root));
}
