// `evaluate` and its kin, for every object that has them. `args` is the function, its argument and the options.
import type { ApiObject } from '../core/api-object';
import { acted, extracted } from '../core/entry-state';
import { call, type Site } from '../core/host';
import { float, string, type Options } from '../core/validate';
import type { Evaluate, Handle } from '../generated';
import { enableBindings } from '../page-code/bindings';
import { decodeResult, packEvaluation } from '../page-code/evaluation';
import { scopeParams, type Scope } from '../page-code/scope';
import type { BrowserContext } from './browser-context';
import { Disposable } from './disposable';
import { toHandle } from './element-handle';
import { readText } from './files';
import type { JSHandle } from './js-handle';
import type { Page } from './page';

/** Whose time-outs and bindings apply. For a service worker, that is its context. */
export type Owner = Page | BrowserContext;

type Where = Evaluate['on'];

function optionsIn(args: unknown[]): Options {
  if (args.length > 3 || (args[2] !== undefined && typeof args[2] !== 'object')) {
    throw new Error(
      'Too many arguments. If you need to pass more than 1 argument to the function wrap them in an object.',
    );
  }
  return args[2] as Options;
}

async function run<M extends 'evaluate' | 'evaluateHandle'>(
  site: Site,
  owner: Owner,
  method: M,
  on: Where,
  args: unknown[],
) {
  const exposeFunctions = Boolean(optionsIn(args)?.exposeFunctions);
  if (exposeFunctions) await enableBindings(site.api, owner);
  return call(site, method, { on, ...packEvaluation(site.api, args[0], args[1], { exposeFunctions }) });
}

export async function evaluateAt(site: Site, owner: Owner, on: Where, args: unknown[]): Promise<unknown> {
  return extracted(decodeResult(await run(site, owner, 'evaluate', on, args)));
}

export function evaluate(
  caller: ApiObject,
  owner: Owner,
  method: string,
  on: Where,
  args: unknown[],
): Promise<unknown> {
  return evaluateAt(caller._timedSite(method, args, optionsIn(args)), owner, on, args);
}

export async function evaluateHandle(caller: ApiObject, owner: Owner, on: Where, args: unknown[]): Promise<JSHandle> {
  const site = caller._timedSite('evaluateHandle', args, optionsIn(args));
  return toHandle(await run(site, owner, 'evaluateHandle', on, args), owner);
}

export function waitForFunction(caller: ApiObject, on: Where, args: unknown[]): Promise<Handle> {
  const options = args[2] as Options;
  const site = caller._timedSite('waitForFunction', args, options);
  const polling = options?.polling ?? 'raf';
  if (typeof polling === 'string' && polling !== 'raf') throw new Error(`Unknown polling option: ${polling}`);
  const pollingMs = polling === 'raf' ? undefined : float(polling, `${site.api}: polling`);
  if (pollingMs !== undefined && pollingMs <= 0) {
    throw new Error(`${site.api}: Cannot poll with non-positive interval: ${pollingMs}`);
  }
  return call(site, 'waitForFunction', { on, pollingMs, ...packEvaluation(site.api, args[0], args[1]) });
}

async function initScriptSource(api: string, script: unknown, arg: unknown): Promise<string> {
  if (arg !== undefined) throw new Error('Cannot evaluate a string with arguments');
  if (typeof script === 'string') return script;
  const { content, path } = (script ?? {}) as Record<string, unknown>;
  if (content !== undefined) return string(content, `${api}: content`);
  if (path !== undefined) return readText(api, path);
  throw new Error('Either path or content property must be present');
}

export async function addInitScript(caller: ApiObject & Scope, args: unknown[]): Promise<Disposable> {
  const site = caller._timedSite('addInitScript', args);
  const exposeFunctions = Boolean(optionsIn(args)?.exposeFunctions);
  if (exposeFunctions) await enableBindings(site.api, caller);
  const source = typeof args[0] === 'function' ? args[0] : await initScriptSource(site.api, args[0], args[1]);
  // Playwright writes this argument as JSON.
  const plain: unknown =
    exposeFunctions || args[1] === undefined ? args[1] : JSON.parse(JSON.stringify(args[1]) ?? 'null');
  const { code, arg, handles } = packEvaluation(site.api, source, plain, { exposeFunctions });
  if (handles.length > 0) throw new Error(`${site.api}: A handle cannot be passed to an init script`);
  const script = await call(site, 'addInitScript', { ...scopeParams(caller), code, arg });
  const context = caller._context._id;
  return acted(new Disposable(() => call({ api: site.api }, 'removeInitScript', { context, script })));
}
