// The rewriter's entry point.
import type { Reply, Request } from './contract';
import { Problems } from './problems';
import { toPython } from './python';
import { toScript } from './script';
import { toStep } from './step';

export function rewrite(request: Request): Reply {
  const problems = new Problems();
  const result = problems.attempt(undefined, () => {
    if (request.op === 'step') return toStep(request.code);
    return request.to === 'python' ? toPython(request.test, problems) : toScript(request.test, request.to, problems);
  });
  return problems.isEmpty ? { result } : { problems: problems.inOrder() };
}

Object.assign(globalThis, { __rewrite: (json: string) => JSON.stringify(rewrite(JSON.parse(json))) });
