// What a first visit to the console downloads.
import type { Browser, Request } from '@playwright/test';

/** The bytes on the wire of each file, by its path, until the console shows the live page. */
export async function weighAssets(browser: Browser, url: string): Promise<Map<string, number>> {
  const page = await browser.newPage();
  try {
    const requests: Request[] = [];
    page.on('request', request => requests.push(request));
    await page.goto(url);
    await page.getByRole('img', { name: 'The live page' }).waitFor();
    const sizes = new Map<string, number>();
    for (const request of requests.filter(each => each.url().startsWith('http'))) {
      const path = request.url().replace(url, '').replace(/#.*/, '');
      sizes.set(path, (sizes.get(path) ?? 0) + Math.max(0, (await request.sizes()).responseBodySize));
    }
    return sizes;
  } finally {
    await page.close();
  }
}

export const totalOf = (sizes: Map<string, number>) => [...sizes.values()].reduce((sum, size) => sum + size, 0);
