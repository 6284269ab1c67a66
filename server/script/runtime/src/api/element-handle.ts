// Playwright's ElementHandle: one particular node.
import { act, call } from '../core/host';
import { oneOf, type Options } from '../core/validate';
import type { Handle, Target } from '../generated';
import { withElementOperations } from './element-operations';
import type { Owner } from './evaluation';
import type { Frame } from './frame';
import { JSHandle } from './js-handle';
import type { Page } from './page';
import { withQueries } from './queries';
import { frames } from './registry';

export class ElementHandle extends withQueries(withElementOperations(JSHandle)) {
  readonly _frame: Frame;
  readonly _target: Target;

  constructor(handle: Handle, page: Page) {
    super(handle, page);
    this._frame = frames.get(handle.frame ?? -1) ?? page.mainFrame();
    this._target = { frame: handle.frame ?? this._frame._id, root: handle.id, steps: [], strict: true };
  }

  override get _api(): string {
    return 'elementHandle';
  }

  override get _root(): Pick<Target, 'frame' | 'root'> {
    return { frame: this._target.frame, root: this._id };
  }

  override asElement(): this {
    return this;
  }

  async ownerFrame(): Promise<Frame | null> {
    const id = await call(this._timedSite('ownerFrame', []), 'ownerFrame', { handle: this._id });
    return frames.get(id ?? -1) ?? null;
  }

  async contentFrame(): Promise<Frame | null> {
    const id = await call(this._timedSite('contentFrame', []), 'contentFrame', { handle: this._id });
    return frames.get(id ?? -1) ?? null;
  }

  async waitForElementState(wanted: unknown, options?: Options): Promise<void> {
    const site = this._timedSite('waitForElementState', [wanted, options], options);
    const state = oneOf('visible', 'hidden', 'stable', 'enabled', 'disabled', 'editable')(wanted, `${site.api}: state`);
    return act(site, 'waitFor', { target: this._target, state });
  }
}

export function toHandle(handle: Handle, owner: Owner): JSHandle {
  return handle.isElement && owner._page ? new ElementHandle(handle, owner._page) : new JSHandle(handle, owner);
}
