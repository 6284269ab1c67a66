// Playwright's Locator: a list of steps in a frame, resolved anew by the host for each call.
import { ApiObject } from '../core/api-object';
import { acted } from '../core/entry-state';
import { act, call, notify } from '../core/host';
import { native, toJson } from '../core/native';
import type { Timeouts } from '../core/timeouts';
import { boolean, count, object, oneOf, optional, pick, point, string, type Options } from '../core/validate';
import type { LocatorMethod, Step, Target } from '../generated';
import { Disposable } from './disposable';
import { toHandle } from './element-handle';
import { withElementOperations } from './element-operations';
import { evaluate, evaluateHandle, waitForFunction } from './evaluation';
import { toFiles } from './files';
import { withFinders } from './finders';
import type { Frame } from './frame';
import { FrameLocator } from './frame-locator';
import type { JSHandle } from './js-handle';
import { declarations, dragOptions, waitState } from './option-types';
import type { Page } from './page';
import { filterSteps, nthStep, stepsWithin } from './steps';

const MAX_CODE = 400;

export class Locator extends withElementOperations(withFinders(ApiObject)) {
  readonly _asWritten: Target;
  #printed: string | undefined;

  constructor(
    readonly _frame: Frame,
    steps: Step[],
    readonly _description?: string,
  ) {
    super();
    this._asWritten = { frame: _frame._id, steps, strict: true };
  }

  get _target(): Target {
    if (!this._frame._page._context._settings.locateOnlyVisible) return this._asWritten;
    return { ...this._asWritten, steps: JSON.parse(native.onlyVisible(toJson(this._scope))) };
  }

  get _api(): string {
    return 'locator';
  }

  override get _scope(): Step[] {
    return this._asWritten.steps;
  }

  override get _timeouts(): Timeouts {
    return this._frame._timeouts;
  }

  override _stepsFor(selector: unknown): Step[] {
    if (!(selector instanceof Locator)) return super._stepsFor(selector);
    return [{ kind: 'chain', locator: stepsWithin(this._frame, selector) }];
  }

  override _summary(): string {
    return (this.#printed ??= native.printLocator(toJson(this._scope)));
  }

  override _code(): string {
    const code = this._summary();
    return code.length > MAX_CODE ? `${code.slice(0, MAX_CODE)}…` : code;
  }

  override _inspect(): string {
    return this.toString();
  }

  override toString(): string {
    return this._description ?? this._summary();
  }

  page(): Page {
    return this._frame.page();
  }

  describe(description: unknown): Locator {
    return new Locator(this._frame, this._scope, String(description) || undefined);
  }

  description(): string | null {
    return this._description ?? null;
  }

  filter(options?: Options): Locator {
    const steps = filterSteps(this._frame, options);
    return steps.length > 0 ? this._find(steps) : this;
  }

  visible(): Locator {
    return this._find([{ kind: 'visible', visible: true }]);
  }

  and(other: unknown): Locator {
    return this._find([{ kind: 'and', locator: stepsWithin(this._frame, other) }]);
  }

  or(other: unknown): Locator {
    return this._find([{ kind: 'or', locator: stepsWithin(this._frame, other) }]);
  }

  within(parent: unknown): Locator {
    return this._find([{ kind: 'within', locator: stepsWithin(this._frame, parent) }]);
  }

  first(): Locator {
    return this.nth(0);
  }

  last(): Locator {
    return this.nth(-1);
  }

  nth(index: unknown): Locator {
    return this._find([nthStep(index)]);
  }

  contentFrame(): FrameLocator {
    return new FrameLocator(this);
  }

  async count(): Promise<number> {
    return call(this._timedSite('count', []), 'count', { target: this._target });
  }

  async all(): Promise<Locator[]> {
    const target = this._target;
    const length = await call(this._timedSite('all', []), 'count', { target });
    const counted = new Locator(this._frame, target.steps);
    return Array.from({ length }, (_, index) => counted.nth(index));
  }

  async allInnerTexts(): Promise<string[]> {
    return call(this._timedSite('allInnerTexts', []), 'readAll', { target: this._target, what: 'innerText' });
  }

  async allTextContents(): Promise<string[]> {
    return call(this._timedSite('allTextContents', []), 'readAll', { target: this._target, what: 'textContent' });
  }

  async ariaSnapshot(options?: Options): Promise<unknown> {
    return ariaSnapshot(this, this._target, false, options);
  }

  async ariaSnapshotJSON(options?: Options): Promise<unknown> {
    return ariaSnapshot(this, this._target, true, options);
  }

  async normalize(): Promise<Locator> {
    return new Locator(
      this._frame,
      await call(this._timedSite('normalize', []), 'normalize', { target: this._target }),
    );
  }

  async waitFor(options?: Options): Promise<void> {
    const site = this._timedSite('waitFor', [options], options);
    const state = optional(waitState)(options?.state, `${site.api}: state`) ?? 'visible';
    return act(site, 'waitFor', { target: this._target, state });
  }

  async blur(options?: Options): Promise<void> {
    return act(this._timedSite('blur', [options], options), 'blur', { target: this._target });
  }

  async clear(options?: Options): Promise<void> {
    const site = this._timedSite('clear', [options], options);
    return act(site, 'fill', { target: this._target, value: '', ...pick(site.api, options, { force: boolean }) });
  }

  async pressSequentially(text: unknown, options?: Options): Promise<void> {
    return this._type('pressSequentially', text, options);
  }

  async dragTo(target: unknown, options?: Options): Promise<void> {
    const site = this._timedSite('dragTo', [target, options], options);
    const to = toLocator(target, `${site.api}: target`)._target;
    return act(site, 'dragTo', { target: this._target, to, ...pick(site.api, options, dragOptions) });
  }

  async drop(payload: Options, options?: Options): Promise<void> {
    const site = this._timedSite('drop', [payload, options], options);
    const files = payload?.files === undefined ? undefined : toFiles(site.api, payload.files);
    const data = optional(object)(payload?.data, `${site.api}: data`) as Record<string, string> | undefined;
    Object.values(data ?? {}).forEach((text, index) => string(text, `${site.api}: data[${index}].value`));
    const hasFiles = files && ('paths' in files || files.payloads.length > 0);
    if (!hasFiles && !Object.keys(data ?? {}).length)
      throw new Error(`${site.api}: At least one of "files" or "data" must be provided.`);
    return act(site, 'drop', { target: this._target, files, data, ...pick(site.api, options, { position: point }) });
  }

  async highlight(options?: Options): Promise<Disposable> {
    const site = this._timedSite('highlight', []);
    await call(site, 'highlight', { target: this._target, ...pick(site.api, options, { style: declarations }) });
    return acted(new Disposable(() => this.hideHighlight()));
  }

  async hideHighlight(): Promise<void> {
    return act(this._timedSite('hideHighlight', []), 'hideHighlight', { page: this.page()._id, target: this._target });
  }

  async elementHandle(options?: Options): Promise<JSHandle | null> {
    const site = this._timedSite('elementHandle', [options], options);
    const handle = await call(site, 'waitFor', { target: this._target, state: 'attached', handle: true });
    return handle && toHandle(handle, this.page());
  }

  async elementHandles(): Promise<JSHandle[]> {
    const handles = await call(this._timedSite('elementHandles', []), 'queryAll', { target: this._target });
    return handles.map(handle => toHandle(handle, this.page()));
  }

  async evaluate(...args: unknown[]): Promise<unknown> {
    return evaluate(this, this.page(), 'evaluate', { element: this._target }, args);
  }

  async evaluateAll(...args: unknown[]): Promise<unknown> {
    return evaluate(this, this.page(), 'evaluateAll', { elements: this._target }, args);
  }

  async evaluateHandle(...args: unknown[]): Promise<JSHandle> {
    return evaluateHandle(this, this.page(), { element: this._target }, args);
  }

  async waitForFunction(...args: unknown[]): Promise<void> {
    const { id } = await waitForFunction(this, { element: this._target }, args);
    notify('disposeHandle', { handle: id });
    acted();
  }
}

type AsyncMethod = {
  [Name in keyof Locator]: Locator[Name] extends (...args: never[]) => Promise<unknown> ? Name : never;
}[Exclude<keyof Locator, `_${string}`>];
type None<Names extends never> = Names;

// With these, tsc names a method that is only in `protocol/src/locator_methods.rs`, or only here.
export type UnimplementedMethods = None<Exclude<LocatorMethod, AsyncMethod>>;
export type UndeclaredMethods = None<Exclude<AsyncMethod, LocatorMethod>>;

export function toLocator(value: unknown, path: string): Locator {
  if (value instanceof Locator) return value;
  throw new Error(`${path}: expected Locator, got ${typeof value}`);
}

export function ariaSnapshot(owner: ApiObject, target: Target, json: boolean, options: Options): Promise<unknown> {
  const site = owner._timedSite(json ? 'ariaSnapshotJSON' : 'ariaSnapshot', [options], options);
  const chosen = pick(site.api, options, { mode: oneOf('ai', 'default'), depth: count, boxes: boolean });
  return call(site, 'ariaSnapshot', { target, json, ...chosen });
}
