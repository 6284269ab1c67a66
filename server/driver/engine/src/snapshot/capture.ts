// Takes a snapshot of the document. It changes nothing that the page can see.
import { watched } from '../elements/passwords';
import { register } from '../elements/registry';
import type { Capture } from '../generated';
import { withQueryCache } from '../selectors';
import { Chain } from './chain';
import { attachFile, frameKeyOf, type Attachments } from './describe';
import { filesOfStyles } from './files';
import { MarkupWriter } from './writer';

let latest: Chain | undefined;

export function capture(last: string | undefined): Capture {
  if (!latest || latest.isEnded || latest.token !== last) {
    latest?.end();
    latest = new Chain();
  }
  const chain = latest;
  const attached: Attachments = { files: [], sheets: {} };
  const markup = withQueryCache(() => {
    chain.beginSnapshot();
    for (const display of watched.displays.keys()) chain.markDirty(display);
    const root: Element | null = document.documentElement;
    return root ? new MarkupWriter(chain, attached).write(root) : '["HTML",{}]';
  });
  for (const url of filesOfStyles()) attachFile(url, chain, attached);
  return {
    token: chain.token,
    markup,
    isFresh: chain.snapshot === 1,
    url: location.href,
    // Only its name is kept, which for an old doctype would mean another mode.
    doctype: document.compatMode === 'BackCompat' ? undefined : 'html',
    viewport: { width: innerWidth, height: innerHeight },
    frames: [...chain.frames].map(owner => ({ element: register(owner), key: frameKeyOf(owner) })),
    ...attached,
  };
}
