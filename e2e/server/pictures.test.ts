// The pictures of the live view, as a watcher gets them.
import http from 'node:http';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocketServer } from 'ws';
import { startChromium } from '../support/chromium';
import { eventually } from '../support/deadline';
import { openSocket } from '../support/product';
import { relay } from '../support/relay';
import { listen } from '../support/site';
import { Console, type Owner, startServer, startSite } from './harness';

/** Lets a late picture arrive, which a look at once would miss. */
const STRAGGLERS_MS = 200;

const site = await startSite({ after }, { '/': '<body style="margin: 0"><canvas width="1280" height="720">' });

/** Flickers for some frames, and then rests on a shade of blue. Noise takes far longer to encode than a plain colour. */
const flicker = (frames: number, blue: number, isNoisy: boolean) => `await page.evaluate(async () => {
  const canvas = document.querySelector('canvas').getContext('2d');
  const noise = canvas.createImageData(1280, 720);
  noise.data.forEach((_, index) => (noise.data[index] = [Math.random() * 255, Math.random() * 255, 0, 255][index % 4]));
  for (let left = ${frames}; left >= 0; left--) {
    await new Promise(requestAnimationFrame);
    canvas.fillStyle = left ? 'rgb(' + (255 - left) + ' 0 0)' : 'rgb(0 0 ${blue})';
    canvas.fillRect(0, 0, 1280, 720);
    if (left && ${isNoisy}) canvas.putImageData(noise, 0, left, 0, 32, 1280, 720);
  }
})`;

const blueOf = (jpeg: Buffer) => `await page.evaluate(async base64 => {
  const picture = Object.assign(new Image(), { src: 'data:image/jpeg;base64,' + base64 });
  await picture.decode();
  const canvas = new OffscreenCanvas(1, 1).getContext('2d');
  canvas.drawImage(picture, 0, 0);
  return canvas.getImageData(0, 0, 1, 1).data[2];
}, '${jpeg.toString('base64')}')`;

/** The flags for a Chromium that gives an earlier version, and never hears of the newer options for casting. */
async function olderChromium(owner: Owner) {
  const browser = await startChromium();
  owner.after(browser.stop);
  const server = http.createServer();
  new WebSocketServer({ server }).on('connection', outer =>
    relay(outer, browser.socketUrl, {
      toBrowser: message => message.replace(/"(sendLastFrame|maxFramesInFlight)":/g, '"unknown-$1":'),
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

    const showsBlue = async (blue: number) =>
      latest && Math.abs(Number(await decoder.value(blueOf(latest))) - blue) < 40;
    // Whether Chromium drops the last frame, or sends an earlier one after it, depends on those before it.
    for (const isNoisy of [false, true])
      for (let frames = 1; frames <= 8; frames++) {
        // Far apart, because a picture's colours are not exact.
        const blue = [85, 170, 255][frames % 3];
        await watched.run(flicker(frames, blue, isNoisy));
        await sleep(STRAGGLERS_MS);
        await eventually(`picture of the page after ${frames} frames (noisy: ${isNoisy})`, () => showsBlue(blue));
      }
  });
