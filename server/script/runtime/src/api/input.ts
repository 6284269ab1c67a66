// Playwright's Keyboard, Mouse and Touchscreen.
import { act, type Site } from '../core/host';
import { count, float, integer, pick, string, type Options } from '../core/validate';
import type { Point } from '../generated';
import { button } from './option-types';
import { PagePart } from './page-part';

/** About the longest that one input event takes: a frame. */
const EVENT_MS = 20;

/** These calls have no `timeout` option, so the pauses that they were asked for must not count against the default. */
function allowing(site: Site, pausesMs: number): Site {
  return site.timeout ? { ...site, timeout: site.timeout + Math.ceil(Math.max(pausesMs, 0)) } : site;
}

function toPoint(api: string, x: unknown, y: unknown): Point {
  return { x: float(x, `${api}: x`), y: float(y, `${api}: y`) };
}

abstract class Device extends PagePart {
  override _code(): string {
    return `${this._page._code()}.${this._api}`;
  }
}

export class Keyboard extends Device {
  get _api(): string {
    return 'keyboard';
  }

  async down(key: unknown): Promise<void> {
    const site = this._timedSite('down', [key]);
    return act(site, 'keyDown', { page: this._page._id, key: string(key, `${site.api}: key`) });
  }

  async up(key: unknown): Promise<void> {
    const site = this._timedSite('up', [key]);
    return act(site, 'keyUp', { page: this._page._id, key: string(key, `${site.api}: key`) });
  }

  async press(key: unknown, options?: Options): Promise<void> {
    const site = this._timedSite('press', [key, options]);
    const { delay } = pick(site.api, options, { delay: float });
    const params = { page: this._page._id, key: string(key, `${site.api}: key`), delay };
    return act(allowing(site, delay ?? 0), 'keyPress', params);
  }

  async type(given: unknown, options?: Options): Promise<void> {
    const site = this._timedSite('type', [given, options]);
    const text = string(given, `${site.api}: text`);
    const { delay } = pick(site.api, options, { delay: float });
    return act(allowing(site, ((delay ?? 0) + EVENT_MS) * text.length), 'keyType', {
      page: this._page._id,
      text,
      delay,
    });
  }

  async insertText(text: unknown): Promise<void> {
    const site = this._timedSite('insertText', [text]);
    return act(site, 'insertText', { page: this._page._id, text: string(text, `${site.api}: text`) });
  }
}

export class Mouse extends Device {
  get _api(): string {
    return 'mouse';
  }

  async move(x: unknown, y: unknown, options?: Options): Promise<void> {
    const site = this._timedSite('move', [x, y, options]);
    const { steps } = pick(site.api, options, { steps: count });
    const params = { page: this._page._id, ...toPoint(site.api, x, y), steps };
    return act(allowing(site, (steps ?? 0) * EVENT_MS), 'mouseMove', params);
  }

  async down(options?: Options): Promise<void> {
    const site = this._timedSite('down', [options]);
    return act(site, 'mouseDown', {
      page: this._page._id,
      ...pick(site.api, options, { button, clickCount: count }),
    });
  }

  async up(options?: Options): Promise<void> {
    const site = this._timedSite('up', [options]);
    return act(site, 'mouseUp', { page: this._page._id, ...pick(site.api, options, { button, clickCount: count }) });
  }

  async click(x: unknown, y: unknown, options?: Options): Promise<void> {
    return this.#click(this._timedSite('click', [x, y, options]), x, y, options);
  }

  async dblclick(x: unknown, y: unknown, options?: Options): Promise<void> {
    return this.#click(this._timedSite('dblclick', [x, y, options]), x, y, { ...options, clickCount: 2 });
  }

  #click(site: Site, x: unknown, y: unknown, options: Options): Promise<void> {
    const chosen = pick(site.api, options, { button, clickCount: integer, delay: float, steps: count });
    const pausesMs = 2 * (chosen.delay ?? 0) * (chosen.clickCount ?? 1) + (chosen.steps ?? 0) * EVENT_MS;
    return act(allowing(site, pausesMs), 'mouseClick', { page: this._page._id, ...toPoint(site.api, x, y), ...chosen });
  }

  async wheel(x: unknown, y: unknown): Promise<void> {
    const site = this._timedSite('wheel', [x, y]);
    const deltas = { deltaX: float(x, `${site.api}: deltaX`), deltaY: float(y, `${site.api}: deltaY`) };
    return act(site, 'mouseWheel', { page: this._page._id, ...deltas });
  }
}

export class Touchscreen extends Device {
  get _api(): string {
    return 'touchscreen';
  }

  async tap(x: unknown, y: unknown): Promise<void> {
    const site = this._timedSite('tap', [x, y]);
    return act(site, 'touchTap', { page: this._page._id, ...toPoint(site.api, x, y) });
  }
}
