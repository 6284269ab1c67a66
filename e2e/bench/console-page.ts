// A page for the web console, which measures what the person at it would feel.
import type { Browser, Page } from '@playwright/test';

const VIEWPORT = { width: 1440, height: 900 };

export interface Measures {
  /** From navigation to the paint after the editor, the connection and the page's picture were all there. */
  usable: Promise<number>;
  /** Only those of 50 ms or more are reported. */
  longTasks: number[];
  keys: number[];
  /** Gives the time of the next paint. */
  painted(): Promise<number>;
}

/** Runs in the console's page, before its own scripts. */
function installMeasures(): void {
  // A message that is posted in a frame's callback arrives once that frame has been painted.
  const painted = () =>
    new Promise<number>(resolve =>
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now());
        port2.postMessage(null);
      }),
    );
  const isUsable = () =>
    document.querySelector('.cm-content') &&
    document.querySelector('.status-bar [data-tone=success]') &&
    document.querySelector<HTMLImageElement>('.screen-picture')?.naturalWidth;
  const usable = async () => {
    while (!isUsable()) await painted();
    return painted();
  };
  const own: Measures = { usable: usable(), longTasks: [], keys: [], painted };
  new PerformanceObserver(list => own.longTasks.push(...list.getEntries().map(task => task.duration))).observe({
    type: 'longtask',
  });
  addEventListener('keydown', async ({ timeStamp }) => own.keys.push((await painted()) - timeStamp), true);
  Object.assign(globalThis, { measures: own });
}

export async function newPage(browser: Browser): Promise<Page> {
  const page = await browser.newPage({ viewport: VIEWPORT });
  // tsx names inner functions through a helper, which the page lacks.
  await page.addInitScript(`{ const __name = it => it; (${installMeasures})(); }`);
  return page;
}
