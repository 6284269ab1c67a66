// Calls the rewriter's bundle where, as in QuickJS, there is nothing but ECMAScript.
import { fileURLToPath } from 'node:url';
import { runInNewContext } from 'node:vm';
import { buildSync } from 'esbuild';
import type { RewriteRequest } from '../../server/script/rewriter/src/generated';
import type { Reply } from '../../server/script/rewriter/src/main';
import type { PlacedProblem } from '../../server/script/rewriter/src/problems';

const entry = fileURLToPath(new URL('../../server/script/rewriter/src/main.ts', import.meta.url));
const bundle = buildSync({ entryPoints: [entry], bundle: true, write: false }).outputFiles[0]?.text;
const call: (json: string) => string = runInNewContext(`${bundle};globalThis.__rewrite`);

export const rewrite = (request: RewriteRequest): Reply => JSON.parse(call(JSON.stringify(request)));

export function problemLines(problems: PlacedProblem[]): string {
  const place = ({ step, line }: PlacedProblem) =>
    [step !== undefined && `step ${step + 1}`, line && `line ${line}`].filter(Boolean).join(', ');
  return problems.map(problem => `${place(problem)}: ${problem.message}`).join('\n');
}
