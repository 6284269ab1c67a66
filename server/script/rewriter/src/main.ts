// The rewriter's entry point.
import type { Reply } from './contract';

const reply: Reply = { problems: [{ message: 'This build cannot rewrite steps.' }] };
Object.assign(globalThis, { __rewrite: () => JSON.stringify(reply) });
