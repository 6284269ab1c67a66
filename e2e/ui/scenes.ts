// Pages and waits that a test sets up for itself.
import { createServer } from 'node:http';
import { type Owner, startSite } from '../server/harness';
import { listen } from '../support/site';
import type { Shop } from './shop';

/** Opens a page with this HTML in the console's session. */
export async function showPage(owner: Owner, shop: Shop, html: string): Promise<void> {
  await shop.open((await startSite(owner, { '/': html })).origin);
}

/** An address that answers only once it is opened, so that the test decides when something ends. */
export async function startGate(owner: Owner): Promise<{ url: string; open(): void }> {
  let open = () => {};
  const opened = new Promise<void>(resolve => (open = resolve));
  const { port, close } = await listen(createServer((_, response) => void opened.then(() => response.end('Open'))));
  owner.after(close);
  return { url: `http://127.0.0.1:${port}/`, open };
}
