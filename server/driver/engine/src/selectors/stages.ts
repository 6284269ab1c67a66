// A compiled locator is a list of stages, each of which maps the matches so far to the next ones.
import type { ElementTest, Finder } from './by-text';
import { isElement } from './dom';
import { rejected, SelectorError } from './error';
import { inTreeOrder } from './tree';

export interface Stage {
  /** `root` is where the locator started. */
  apply(matches: Node[], root: Node): Node[];
  captures?: boolean;
  positional?: boolean;
}

export function search(find: Finder): Stage {
  return {
    apply(scopes) {
      const only = scopes.length === 1 && scopes[0];
      return only ? find(only) : [...new Set(scopes.flatMap(scope => find(scope)))];
    },
  };
}

export function keep(test: ElementTest): Stage {
  return { apply: matches => matches.filter(node => isElement(node) && test(node)) };
}

export function nth(index: number): Stage {
  return { apply: matches => matches.slice(index, index === -1 ? undefined : index + 1), positional: true };
}

export function combine(how: 'has' | 'hasNot' | 'and' | 'or' | 'chain', find: Finder): Stage {
  switch (how) {
    case 'has':
    case 'hasNot':
      return keep(element => find(element).length > 0 === (how === 'has'));
    case 'chain':
      return search(find);
    case 'or':
      return { apply: (matches, root) => inTreeOrder(matches.filter(isElement).concat(find(root))) };
    case 'and':
      return {
        apply(matches, root) {
          const known = new Set(matches);
          return known.size ? find(root).filter(element => known.has(element)) : [];
        },
      };
  }
}

/** A stage that captures gives the result, and those after it only filter its elements. */
function withCaptureResolved(stages: Stage[]): Stage[] {
  const end = stages.findIndex(stage => stage.captures) + 1;
  if (end === 0) return stages;
  const filters = stages.slice(end);
  if (filters.some(stage => stage.captures)) {
    throw new SelectorError('Only one of the selectors can capture using * modifier');
  }
  if (stages.some(stage => stage.positional)) throw rejected("Can't query n-th element in a request with the capture.");
  return filters.length ? [...stages.slice(0, end), combine('has', pipeline(filters))] : stages;
}

export function pipeline(stages: Stage[]): Finder {
  const path = withCaptureResolved(stages);
  return root => {
    const matches = path.reduce((found: Node[], stage) => stage.apply(found, root), [root]);
    // Only the root can be something other than an element.
    return (matches.includes(root) && !isElement(root) ? matches.filter(node => node !== root) : matches) as Element[];
  };
}
