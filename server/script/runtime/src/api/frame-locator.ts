// Playwright's FrameLocator: the inside of the iframe that a locator matches.
import { ApiObject } from '../core/api-object';
import type { Step } from '../generated';
import { withFinders } from './finders';
import type { Frame } from './frame';
import { Locator } from './locator';
import { stepsWithin } from './steps';

export class FrameLocator extends withFinders(ApiObject) {
  readonly _frame: Frame;

  constructor(readonly _owner: Locator) {
    super();
    this._frame = _owner._frame;
  }

  get _api(): string {
    return 'frameLocator';
  }

  get #isAnyFrame(): boolean {
    return this._owner._scope.at(-1)?.kind === 'anyFrame';
  }

  override get _scope(): Step[] {
    return this.#isAnyFrame ? this._owner._scope : [...this._owner._scope, { kind: 'enterFrame' }];
  }

  override _stepsFor(selector: unknown): Step[] {
    return selector instanceof Locator ? stepsWithin(this._frame, selector) : super._stepsFor(selector);
  }

  override _code(): string {
    return this._find([])._code();
  }

  override _summary(): string {
    return this._code();
  }

  owner(): Locator {
    return this._owner;
  }

  first(): FrameLocator {
    return this.nth(0);
  }

  last(): FrameLocator {
    return this.nth(-1);
  }

  nth(index: unknown): FrameLocator {
    if (this.#isAnyFrame) throw new Error('Selecting the nth frame is not allowed on frameLocator().');
    return new FrameLocator(this._owner.nth(index));
  }
}
