// The pictures of the live view, as a watcher gets them.
import http from 'node:http';
import { after, test } from 'node:test';
import { WebSocketServer } from 'ws';
import { startChromium } from '../support/chromium';
import { eventually } from '../support/deadline';
import { openSocket } from '../support/product';
import { relay } from '../support/relay';
import { listen } from '../support/site';
import { Console, type Owner, startServer, startSite } from './harness';

const site = await startSite({ after }, { '/': '<body>' });

/** Flickers in red for some frames, and then rests on a shade of blue. */
const flicker = (frames: number, blue: number) => `await page.evaluate(async () => {
  for (let left = ${frames}; left >= 0; left--) {
    await new Promise(requestAnimationFrame);
    document.body.style.background = left ? 'rgb(' + (255 - left) + ' 0 0)' : 'rgb(0 0 ${blue})';
  }
})`;

const blueOf = (jpeg: Buffer) => `await page.evaluate(async base64 => {
  const picture = Object.assign(new Image(), { src: 'data:image/jpeg;base64,' + base64 });
  await picture.decode();
  const canvas = new OffscreenCanvas(1, 1).getContext('2d');
  canvas.drawImage(picture, 0, 0);
  return canvas.getImageData(0, 0, 1, 1).data[2];
}, '${jpeg.toString('base64')}')`;

/** The flags for a Chromium that gives an earlier version, and never hears of `sendLastFrame`. */
async function olderChromium(owner: Owner) {
  const browser = await startChromium();
  owner.after(browser.stop);
  const server = http.createServer();
  new WebSocketServer({ server }).on('connection', outer =>
    relay(outer, browser.socketUrl, {
      toBrowser: message => message.replace('"sendLastFrame":true', '"sendLastFrame":false'),
      fromBrowser: message => message.replace(/("product":"\w+\/)\d+/, '$1140'),
    }),
  );
  const { port, close } = await listen(server);
  owner.after(close);
  return ['--cdp', `ws://127.0.0.1:${port}`];
}

for (const [name, flags] of Object.entries({ 'this Chromium': async () => [], 'an older one': olderChromium }))
  test(`the last picture shows where an animation came to rest, in ${name}`, async t => {
    const { server, client } = await startServer(t, await flags(t));
    const [watched, decoder] = [new Console(client), new Console(client, await client.createSession())];
    await watched.run(`await page.goto('${site.origin}')`);
    const socket = await openSocket(server.url);
    t.after(() => socket.terminate());
    let latest: Buffer | undefined;
    socket.on('message', (data: Buffer, isBinary) => isBinary && (latest = data.subarray(8)));
    socket.send(JSON.stringify({ id: 1, method: 'watch', params: { pictures: true } }));

    // Whether Chromium drops the last frame depends on how many came before it.
    for (let frames = 1; frames <= 12; frames++) {
      const blue = 20 * frames;
      await watched.run(flicker(frames, blue));
      await eventually(
        `picture of the page after ${frames} frames`,
        async () => latest && Math.abs(Number(await decoder.value(blueOf(latest))) - blue) < 5,
      );
    }
  });
