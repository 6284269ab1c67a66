// Screenshots of a page or an element.
import type { ApiObject } from '../core/api-object';
import { call } from '../core/host';
import { boolean, float, integer, listOf, oneOf, pick, shape, string, type Options } from '../core/validate';
import type { Target } from '../generated';
import { Buffer } from '../globals/buffer';
import { toLocator } from './locator';
import type { Page } from './page';

const TYPES_BY_EXTENSION: Record<string, 'png' | 'jpeg' | 'webp'> = {
  png: 'png',
  jpg: 'jpeg',
  jpeg: 'jpeg',
  webp: 'webp',
};

/** The data URL of each buffer that holds a screenshot, so that the console can show it as a picture. */
export const pictures = new WeakMap<object, string>();

function typeOfPath(api: string, path: string): 'png' | 'jpeg' | 'webp' {
  const type = TYPES_BY_EXTENSION[path.slice(path.lastIndexOf('.') + 1).toLowerCase()];
  if (!type) throw new Error(`${api}: path: unsupported mime type. The name must end in .png, .jpg or .webp`);
  return type;
}

export async function screenshot(owner: ApiObject, page: Page, target: Target | undefined, options: Options) {
  const site = owner._timedSite('screenshot', [options], options);
  const { path, ...chosen } = pick(site.api, options, {
    path: string,
    type: oneOf('png', 'jpeg', 'webp'),
    quality: integer,
    omitBackground: boolean,
    scale: oneOf('css', 'device'),
    caret: oneOf('hide', 'initial'),
    animations: oneOf('disabled', 'allow'),
    style: string,
    mask: listOf((value, where) => toLocator(value, where)._target),
    maskColor: string,
  });
  const clip = shape({ x: float, y: float, width: float, height: float });
  const area = target ? { target } : pick(site.api, options, { fullPage: boolean, clip });
  const type = chosen.type ?? (path ? typeOfPath(site.api, path) : 'png');
  if (chosen.quality !== undefined) {
    if (type === 'png') throw new Error(`${site.api}: options.quality is unsupported for the png screenshots`);
    if (chosen.quality < 0 || chosen.quality > 100) {
      throw new Error(
        `${site.api}: Expected options.quality to be between 0 and 100 (inclusive), got ${chosen.quality}`,
      );
    }
  }
  const data = await call(site, 'screenshot', { page: page._id, ...area, ...chosen, type });
  if (path) await call({ api: site.api }, 'writeFile', { path, data });
  const buffer = Buffer.from(data, 'base64');
  pictures.set(buffer, `data:image/${type};base64,${data}`);
  return buffer;
}
