// Rewrites a parsed selector as plain CSS, where the browser's answer is the same in a tree with no shadow roots.
import type { Argument, Complex, Compound } from './css-parser';

function joinAll(parts: (string | undefined)[], separator: string): string | undefined {
  return parts.includes(undefined) ? undefined : parts.join(separator);
}

const startsAtScope = (complex: Complex) => complex[0]?.pseudos[0]?.name === 'scope';

function nativeHas(complex: Complex): string | undefined {
  const relative = nativeRelative(complex, true);
  // In Playwright, no combinator leads from the root element as `:scope`.
  return relative && `${startsAtScope(complex) ? ':not(:root)' : ''}:has(${relative})`;
}

function nativeCompound({ css, pseudos }: Compound, insideHas: boolean): string | undefined {
  const rewritten = pseudos.map(({ name, args }) => {
    const rewrite = (arg: Argument) => {
      if (typeof arg !== 'object') return undefined;
      if (name === 'has') return insideHas ? undefined : nativeHas(arg);
      // A combinator in here may not look above the scope, as the browser's would.
      const [only, more] = arg;
      return only && !more && /^(is|where|not)$/.test(name) ? nativeCompound(only, insideHas) : undefined;
    };
    const list = joinAll(args.map(rewrite), ',');
    return list ? `:${name === 'has' ? 'is' : name}(${list})` : undefined;
  });
  return joinAll([css, ...rewritten], '');
}

/** The selector as it would follow `:scope`. */
function nativeRelative(complex: Complex, insideHas: boolean): string | undefined {
  const [first, second] = complex;
  const fromScope = !first?.css && first?.pseudos.length === 1 && first.pseudos[0]?.name === 'scope';
  if (fromScope && second?.combinator !== '>' && second?.combinator !== ' ') return undefined;
  const parts = complex.slice(fromScope ? 1 : 0).flatMap(part => [part.combinator, nativeCompound(part, insideHas)]);
  return joinAll(parts, '');
}

/** The list for `querySelectorAll` on the document and on an element. */
export function nativeCss(list: Complex[]): { inDocument: string; inElement: string } | undefined {
  const relative = list.map(complex => nativeRelative(complex, false));
  if (relative.includes(undefined)) return undefined;
  const scoped = relative.map(css => `:scope${css}`);
  return {
    inDocument: list.map((complex, index) => (startsAtScope(complex) ? scoped : relative)[index]).join(),
    inElement: list.map((complex, index) => (complex.length > 1 ? scoped : relative)[index]).join(),
  };
}
