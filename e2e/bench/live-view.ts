// Times the way from a person's key or click in the live view to the frame that shows its effect.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import type { Shop } from '../ui/shop';
import { median } from './compare';
import type { Measures } from './console-page';
import { quietMachine } from './quiet';

const ROUNDS = 20;
const PAUSE_MS = 150;
const PICTURE = '.screen-picture';
/** Each key and click turns the top of the page from white to black, or back. */
const SWITCH = `<div id="lamp" style="position: fixed; inset: 0 0 50%; background: white"></div>
<script>onkeydown = onclick = () => (lamp.style.background = lamp.style.background === 'white' ? 'black' : 'white')</script>`;
const PAGES = {
  'An empty page': '',
  '5,000 rows': '<p>Customer <a href="#">name@shop.test</a> <button>Edit</button></p>'.repeat(5000),
};

declare const measures: Measures;
declare let shownAfter: Promise<number>;

/** Runs in the console's page. */
function expectChange({ selector, type }: { selector: string; type: string }): void {
  const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  const isDark = () => {
    canvas?.drawImage(document.querySelector(selector) as HTMLImageElement, 5, 5, 1, 1, 0, 0, 1, 1);
    return (canvas?.getImageData(0, 0, 1, 1).data[0] ?? 0) < 128;
  };
  const wasDark = isDark();
  const input = new Promise<Event>(resolve => addEventListener(type, resolve, { capture: true, once: true }));
  const loaded = () =>
    new Promise(resolve => document.addEventListener('load', resolve, { capture: true, once: true }));
  const shown = input.then(async ({ timeStamp }) => {
    do await loaded();
    while (isDark() === wasDark);
    return (await measures.painted()) - timeStamp;
  });
  Object.assign(globalThis, { shownAfter: shown });
}

async function timeInput(page: Page, type: string, send: () => Promise<void>): Promise<number[]> {
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    await sleep(PAUSE_MS);
    await page.evaluate(
      `{ const __name = it => it; (${expectChange})(${JSON.stringify({ selector: PICTURE, type })}) }`,
    );
    await send();
    times.push(await page.evaluate(() => shownAfter));
  }
  return times;
}

export async function printLiveView(page: Page, shop: Shop): Promise<void> {
  console.log('\n| In the live view | Click to frame, median | Slowest | Key to frame, median | Slowest |');
  console.log('| --- | --- | --- | --- | --- |');
  for (const [name, content] of Object.entries(PAGES)) {
    await shop.run(`await page.goto('about:blank'); await page.setContent(${JSON.stringify(content + SWITCH)})`);
    await sleep(PAUSE_MS);
    await quietMachine();
    const { x = 0, y = 0 } = (await page.locator(PICTURE).boundingBox()) ?? {};
    const clicks = await timeInput(page, 'pointerup', () => page.mouse.click(x + 100, y + 50));
    const keys = await timeInput(page, 'keydown', () => page.keyboard.press('x'));
    const figures = [clicks, keys].flatMap(times => [median(times), Math.max(...times)]);
    console.log(`| ${name} | ${figures.map(ms => `${ms.toFixed(0)} ms`).join(' | ')} |`);
  }
}
