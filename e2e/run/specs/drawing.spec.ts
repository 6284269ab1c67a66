// A run draws only a corner of each page until more is needed. Nothing far from that corner may show it.
import { expect, test } from '@playwright/test';
import { tracer } from './support/trace';

const { log } = tracer('drawing');
const FAR = 'position: fixed; left: 1000px; top: 500px';
const SCROLLER = `<body style="margin: 0; height: 5000px">
  <div id="box" tabindex="0" style="${FAR}; width: 200px; height: 200px; overflow: auto"><div style="height: 900px"></div>`;

test('the page does not notice its first screenshot', async ({ page }) => {
  await page.setContent(`<script>
    var heard = [];
    addEventListener('resize', () => heard.push('window'));
    visualViewport.addEventListener('resize', () => heard.push('visual'));
    var sizes = () => [innerWidth, innerHeight, visualViewport.width, visualViewport.height, outerWidth, outerHeight, screenX];
    var drawn = () => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
  </script>`);
  const before = await page.evaluate<number[]>('drawn().then(() => (heard.length = 0, sizes()))');
  await page.screenshot();
  expect(await page.evaluate('drawn().then(() => [heard, sizes()])')).toEqual([[], before]);
  log(before.slice(0, 4));
});

for (const viewport of [undefined, { width: 1500, height: 900 }]) {
  test(`the first screenshot is whole${viewport ? ', after a resize' : ''}`, async ({ page }) => {
    await page.setContent(`<body style="background: blue">
      <div style="position: fixed; right: 0; bottom: 0; width: 50px; height: 50px; background: lime">`);
    if (viewport) await page.setViewportSize(viewport);
    const readCorners = async (base64: string) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
      const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
      canvas.drawImage(image, 0, 0);
      const at = (x: number, y: number) => canvas.getImageData(x, y, 1, 1).data.join();
      return [image.width, image.height, at(0, 0), at(image.width - 1, image.height - 1)];
    };
    log(await page.evaluate(readCorners, (await page.screenshot()).toString('base64')));
  });
}

test('the first wheel finds a far scroller', async ({ page }) => {
  await page.setContent(SCROLLER);
  await page.mouse.move(1100, 600);
  await page.mouse.wheel(0, 120);
  await page.waitForFunction('box.scrollTop + scrollY === 120');
  log(await page.evaluate('[box.scrollTop, scrollY]'));
});

test('keys and scripts scroll by the whole viewport', async ({ page }) => {
  await page.setContent(SCROLLER);
  await page.keyboard.press('PageDown');
  await expect.poll(() => page.evaluate('scrollY')).toBe(630);
  await page.evaluate(() => scrollTo({ top: 9000, behavior: 'smooth' }));
  await expect.poll(() => page.evaluate('scrollY')).toBe(4280);
  await page.locator('#box').press('End');
  await expect(page.locator('#box')).toHaveJSProperty('scrollTop', 700);
  log('scrolled');
});

test('far things are painted, seen and animated', async ({ page }) => {
  const body = `<div id="far" style="${FAR}"><p id="text" elementtiming="far">Far away</p></div><script>
    var entry = type => new Promise(done => new PerformanceObserver(list => done(list.getEntries().at(-1))).observe({ type, buffered: true }));
    var seen = () => new Promise(done => new IntersectionObserver(([it]) => done(it.isVisible), { trackVisibility: true, delay: 100 }).observe(far));
  </script>`;
  await page.route('/far', route => route.fulfill({ contentType: 'text/html', body }));
  await page.goto('/far');
  log(await page.evaluate(`entry('element').then(it => it.identifier)`));
  log(await page.evaluate(`entry('largest-contentful-paint').then(it => it.id)`));
  log(await page.evaluate('seen()'));
  log(await page.evaluate(`far.animate({ translate: '50px', opacity: 0.5 }, 80).finished.then(it => it.playState)`));
  log(await page.evaluate(`document.startViewTransition(() => text.remove()).finished.then(() => far.innerHTML)`));
});

test('a far video shows its frames', async ({ page }) => {
  await page.setContent(`<video id="video" muted style="${FAR}"></video><script>
    const canvas = document.createElement('canvas');
    const pen = canvas.getContext('2d');
    (function draw(time) { pen.fillRect(time % 300, 0, 1, 1); requestAnimationFrame(draw); })(0);
    video.srcObject = canvas.captureStream();
    var shown = () => new Promise(done => video.requestVideoFrameCallback(done));
  </script>`);
  log(await page.evaluate('video.play().then(shown).then(shown).then(shown).then(() => video.videoWidth)'));
});

test('a far select opens', async ({ page }) => {
  await page.setContent(`<select style="${FAR}"><option>One<option>Two<option>Three</select>`);
  await page.getByRole('combobox').click();
  await page.locator('select:open').waitFor();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('combobox')).toHaveValue('Two');
  log('selected');
});

test('a far drag is dropped', async ({ page }) => {
  await page.setContent(`<p draggable="true" style="${FAR}">Card</p>
    <h1 style="${FAR}; left: 700px" ondragover="return false" ondrop="this.append(' has it')">Bin</h1>`);
  await page.getByText('Card').dragTo(page.getByText('Bin'));
  log(await page.getByRole('heading').textContent());
});

test('a far frame of another site takes a click', async ({ page, baseURL }) => {
  const inner = `${baseURL?.replace('127.0.0.1', 'localhost')}/inner`;
  const body = `<button onclick="this.textContent = 'Clicked'">Inner</button>`;
  await page.route(inner, route => route.fulfill({ contentType: 'text/html', body }));
  await page.goto('/');
  await page.setContent(`<iframe src="${inner}" style="${FAR}; width: 200px"></iframe>`);
  const button = page.frameLocator('iframe').getByRole('button');
  await button.click();
  log(await button.textContent());
});

test('full screen keeps the viewport', async ({ page }) => {
  await page.setContent(`<div id="stage"><button style="${FAR}" onclick="stage.requestFullscreen()">Fill</button>`);
  await page.getByText('Fill').click();
  await page.locator('#stage:fullscreen').waitFor();
  log(await page.evaluate('[innerWidth, innerHeight, stage.offsetWidth]'));
});

test.describe('with no viewport', () => {
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixtures from the pattern.
  test.use({ viewport: null, deviceScaleFactor: ({}, use) => use(undefined) });

  test('the page fills its window', async ({ page }) => {
    await expect.poll(() => page.evaluate(() => innerWidth === outerWidth && innerHeight > 300)).toBe(true);
    log('filled');
  });
});
