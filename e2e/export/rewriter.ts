// Calls the rewriter's bundle where, as in QuickJS, there is nothing but ECMAScript.
import { fileURLToPath } from 'node:url';
import { runInNewContext } from 'node:vm';
import { buildSync } from 'esbuild';
import type { Problem, Reply, Request } from '../../server/script/rewriter/src/contract';

const entry = fileURLToPath(new URL('../../server/script/rewriter/src/main.ts', import.meta.url));
const bundle = buildSync({ entryPoints: [entry], bundle: true, write: false }).outputFiles[0]?.text;
const call: (json: string) => string = runInNewContext(`${bundle};globalThis.__rewrite`);

export const rewrite = (request: Request): Reply => JSON.parse(call(JSON.stringify(request)));

export function problemLines(problems: Problem[]): string {
  const place = ({ step, line }: Problem) =>
    [step !== undefined && `step ${step + 1}`, line && `line ${line}`].filter(Boolean).join(', ');
  return problems.map(problem => `${place(problem)}: ${problem.message}`).join('\n');
}
