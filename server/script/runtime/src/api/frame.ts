// Playwright's Frame.
import { ApiObject } from '../core/api-object';
import { call } from '../core/host';
import type { Timeouts } from '../core/timeouts';
import type { FrameFacts, LoadState } from '../generated';
import { withDocumentMethods } from './document-methods';
import { toHandle } from './element-handle';
import type { JSHandle } from './js-handle';
import type { FrameChange } from './navigation';
import type { Page } from './page';
import { frames } from './registry';

export class Frame extends withDocumentMethods(ApiObject) {
  readonly _id: number;
  readonly _frame: Frame = this;
  readonly _watchers = new Set<(change: FrameChange) => void>();
  _loadStates: Set<LoadState>;
  _url: string;
  #name: string;
  #isDetached = false;
  readonly _page: Page;
  readonly #parent: Frame | null;

  constructor(page: Page, facts: FrameFacts) {
    super();
    this._id = facts.id;
    this._url = facts.url;
    this._loadStates = new Set(['commit', ...facts.loadStates]);
    this.#name = facts.name;
    this._page = page;
    this.#parent = frames.get(facts.parent ?? -1) ?? null;
  }

  get _api(): string {
    return 'frame';
  }

  override get _timeouts(): Timeouts {
    return this._page._timeouts;
  }

  override _summary(): unknown {
    return { name: this.#name, url: this._url };
  }

  _apply(change: FrameChange): void {
    if (change.name === 'frameNavigated') {
      this._url = change.url;
      this.#name = change.frameName;
      if (change.newDocument) this._loadStates = new Set(['commit']);
    }
    if (change.name === 'loadState') this._loadStates.add(change.state);
    if (change.name === 'frameDetached') this.#isDetached = true;
    for (const watcher of [...this._watchers]) watcher(change);
  }

  page(): Page {
    return this._page;
  }

  name(): string {
    return this.#name;
  }

  isDetached(): boolean {
    return this.#isDetached;
  }

  parentFrame(): Frame | null {
    return this.#parent;
  }

  childFrames(): Frame[] {
    return this._page.frames().filter(frame => frame.#parent === this);
  }

  async frameElement(): Promise<JSHandle> {
    return toHandle(await call(this._timedSite('frameElement', []), 'frameElement', { frame: this._id }), this._page);
  }
}
