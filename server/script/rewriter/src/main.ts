// The rewriter's entry point. It reads code and never runs it, in QuickJS with nothing but ECMAScript.
import type { RewriteRequest } from './generated';
import { type PlacedProblem, Problems } from './problems';
import { toPython } from './python';
import { toScript } from './script';
import { toStep } from './step';

/** Every problem is given, not only the first. */
export type Reply = { result: unknown } | { problems: PlacedProblem[] };

export function rewrite(request: RewriteRequest): Reply {
  const problems = new Problems();
  const result = problems.attempt(undefined, () => {
    if (request.op === 'step') return toStep(request.code);
    if (request.to === 'python') return toPython(request.test, problems);
    // A plugin's format is written by the plugin, and never comes here.
    return toScript(request.test, request.to === 'ts' ? 'ts' : 'js', problems);
  });
  return problems.isEmpty ? { result } : { problems: problems.inOrder() };
}

Object.assign(globalThis, { __rewrite: (json: string) => JSON.stringify(rewrite(JSON.parse(json))) });
