// `addScriptTag` and `addStyleTag`.
import { acted } from '../core/entry-state';
import { call, type Site } from '../core/host';
import { pick, string, type Options } from '../core/validate';
import { packEvaluation } from '../page-code/evaluation';
import { toHandle } from './element-handle';
import { readText } from './files';
import type { Frame } from './frame';
import type { JSHandle } from './js-handle';

// Runs in the page. An inline script has no load event, so a message marks the time by which a policy has objected.
const INSERT_TAG = `({ kind, url, content, type }) => new Promise((resolve, reject) => {
  const element = document.createElement(url && kind === 'style' ? 'link' : kind);
  if (kind === 'script' && (type || !url)) element.type = type || 'text/javascript';
  if (!url) element.textContent = content;
  else if (kind === 'script') element.src = url;
  else Object.assign(element, { rel: 'stylesheet', href: url });
  const refuse = () => reject(new Error(url
    ? 'Failed to load ' + kind + ' at ' + (element.src || element.href)
    : "The inline " + kind + " could not be loaded, or violates the page's Content Security Policy"));
  element.onload = () => resolve(element);
  element.onerror = refuse;
  element.addEventListener('securitypolicyviolation', event => event.disposition === 'enforce' && refuse());
  (document.head ?? document.documentElement).append(element);
  if (url || kind === 'style') return;
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = element.onload;
  port2.postMessage(0);
})`;

export async function addTag(site: Site, frame: Frame, kind: 'script' | 'style', options: Options): Promise<JSHandle> {
  const { path, ...tag } = pick(site.api, options, { url: string, path: string, content: string, type: string });
  if (path) tag.content = await readText(site.api, path);
  if (!tag.url && !tag.content) {
    throw new Error(`${site.api}: Provide an object with a \`url\`, \`path\` or \`content\` property`);
  }
  const packed = { ...packEvaluation(site.api, () => undefined, { kind, ...tag }), code: { function: INSERT_TAG } };
  return acted(toHandle(await call(site, 'evaluateHandle', { on: { frame: frame._id }, ...packed }), frame.page()));
}
