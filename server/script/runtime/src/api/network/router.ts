// The route handlers of a page or of the context, and the way of a held request through them.
import { RunningHandlers } from '../../core/emitter';
import { call, notify, type Site } from '../../core/host';
import { printCall } from '../../core/title';
import type { ActiveRoute } from '../../generated';
import { isSamePattern, urlMatcher, type UrlPattern } from '../../core/url-match';
import { integer, pick, type Options } from '../../core/validate';
import { reportError } from '../../core/callbacks';
import { scopeParams, type Scope } from '../../page-code/scope';
import type { Request } from './request';
import { continuation, Route } from './route';

export type RouteHandler = (route: Route, request: Request) => unknown;

interface Rule {
  id: number;
  hits: number;

  pattern: UrlPattern;
  matches(url: string): boolean;
  handler: RouteHandler;
  timesLeft: number;
}

let lastRuleId = 0;

export class Router {
  /** Newest first. */
  #rules: Rule[] = [];
  readonly #running = new RunningHandlers();
  /** Requests that a handler has yet to answer. Ending the interception would let them through. */
  #held = 0;
  readonly #openRoutes = new Set<Route>();
  #isIntercepting = false;

  constructor(private readonly scope: Scope) {}

  async add(site: Site, pattern: UrlPattern, handler: RouteHandler, options: Options): Promise<void> {
    const matches = urlMatcher(site.api, pattern, this.scope._context._settings.baseURL);
    const { times } = pick(site.api, options, { times: integer });
    this.#rules = [
      { id: ++lastRuleId, hits: 0, pattern, matches, handler, timesLeft: times ?? Infinity },
      ...this.#rules,
    ];
    await this.#tellHost(site);
  }

  async remove(site: Site, pattern: UrlPattern, handler?: RouteHandler): Promise<void> {
    this.#rules = this.#rules.filter(
      rule => !isSamePattern(rule.pattern, pattern) || (handler && rule.handler !== handler),
    );
    this.#releaseIfNoRules();
    await this.#tellHost(site);
  }

  async removeAll(site: Site, options: Options): Promise<void> {
    this.#rules = [];
    await this.#running.finish(site.api, options);
    this.#releaseIfNoRules();
    await this.#tellHost(site);
  }

  /** For the Inspect tab, which may take one away. */
  list(owner: string, removedId: number | null): ActiveRoute[] {
    this.#rules = this.#rules.filter(({ id }) => id !== removedId);
    this.stopIfIdle();
    return this.#rules.map(({ id, hits, pattern }) => ({ id, hits, code: printCall(`${owner}.route`, [pattern]) }));
  }

  #releaseIfNoRules(): void {
    if (this.#rules.length === 0) for (const route of this.#openRoutes) route._release();
  }

  #tellHost(site: Site): Promise<unknown> {
    this.#isIntercepting = this.#rules.length > 0 || this.#held > 0;
    return call(site, 'intercept', { ...scopeParams(this.scope), enabled: this.#isIntercepting });
  }

  /** Gives whether a handler answered it. */
  async offer(request: Request): Promise<boolean> {
    this.#held++;
    try {
      for (const rule of this.#rules) {
        if (!this.#rules.includes(rule) || !rule.matches(request.url())) continue;
        rule.hits++;
        if (--rule.timesLeft <= 0) this.#rules = this.#rules.filter(other => other !== rule);
        if (await this.#run(rule.handler, request)) return true;
      }
      return false;
    } finally {
      this.#held--;
    }
  }

  #run(handler: RouteHandler, request: Request): Promise<boolean> {
    return new Promise(resolve => {
      const route = new Route(request, isAnswered => {
        this.#openRoutes.delete(route);
        resolve(isAnswered);
      });
      this.#openRoutes.add(route);
      this.#running.run('a route handler', async () => {
        try {
          await handler(route, request);
        } catch (error) {
          route._abandon();
          throw error;
        }
      });
    });
  }

  stopIfIdle(): void {
    if (!this.#isIntercepting || this.#rules.length > 0 || this.#held > 0) return;
    this.#isIntercepting = false;
    notify('intercept', { ...scopeParams(this.scope), enabled: false });
  }
}

export async function routeRequest(request: Request): Promise<void> {
  const routers = request._page ? [request._page._router, request._context._router] : [request._context._router];
  try {
    let isAnswered = false;
    for (const router of routers) isAnswered ||= await router.offer(request);
    if (!isAnswered) await continuation(request);
  } catch (error) {
    reportError('the URL predicate of a route', error);
    notify('abortRequest', { request: request._id, errorCode: 'failed' });
  }
  for (const router of routers) router.stopIfIdle();
}
