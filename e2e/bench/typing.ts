// Highlighting while typing: the time from a keystroke's text to its matches and their boxes.
import { startProduct } from '../support/product';
import { median } from './compare';

const LINES = [
  `page.getByRole('button', { name: 'Edit 250', exact: true })`,
  `page.getByRole('row').filter({ hasText: 'Customer 250' }).getByRole('link')`,
  `page.getByText('Customer 250')`,
];

/** Asks for a preview of every prefix of a few locators, each of which must end with one match. */
export async function timeTyping(url: string): Promise<{ median: number; slowest: number }> {
  const product = await startProduct({ args: [url] });
  const times: number[] = [];
  try {
    for (const line of LINES) {
      for (let length = 1; length <= line.length; length++) {
        const started = performance.now();
        const { count } = await product.call<{ count?: number }>('previewLocator', { code: line.slice(0, length) });
        // Text that is no locator yet never reaches the page, and would flatter the median.
        if (count !== undefined) times.push(performance.now() - started);
        if (length === line.length && count !== 1) throw new Error(`${line} has ${count} matches, not 1.`);
      }
    }
  } finally {
    await product.stop();
  }
  return { median: median(times), slowest: Math.max(...times) };
}
