// Starts Footlight with its demo shop, and serves the other pages of the autopilot's tests.
import { frontEndPages } from '../front-ends';
import { Console, type Owner, startServer, startSite } from '../server/harness';
import { PAGES } from './pages';

export async function startSites(owner: Owner, args: string[] = []) {
  const site = await startSite(owner, { ...PAGES, ...(await frontEndPages()) });
  const { client } = await startServer(owner, args);
  const shop = String(await new Console(client).value(`await page.waitForURL(/^http/); page.url()`));
  /** `shop:/cart` is a page of the demo shop. */
  const urlOf = (page: string) => (page.startsWith('shop:') ? new URL(page.slice(5), shop).href : site.origin + page);
  return { client, urlOf };
}
