// An app whose server hears of every click, and a gate that holds a step or an entry until a test lets it go on.
import { EventEmitter, once } from 'node:events';
import http from 'node:http';
import { listen } from '../support/site';
import { type Console, type Owner, startSite } from './harness';

const BUTTONS = ['a', 'b', 'c', 'Delete account'];
const HEIGHT = 40;

const PAGE = `<title>Trail</title>
<style>body { margin: 0 } button { display: block; width: 200px; height: ${HEIGHT}px }</style>
${BUTTONS.map(name => `<button id="${name[0]}" onclick="tell(id)">${name}</button>`).join('')}
<a href="{{other}}/">Away</a>
<script>
  // It waits for the answer, so that the server knows by the end of the click.
  function tell(what) {
    const request = new XMLHttpRequest();
    request.open('GET', '/did?' + (location.hostname === 'localhost' ? '@' : '') + what, false);
    request.send();
  }
</script>`;

export const OPEN = `await page.goto('/');`;
export const click = (id: string) => `await page.locator('#${id}').click();`;

export async function startTrail(owner: Owner) {
  const site = await startSite(owner, { '/': PAGE, '/did': '' });
  /** The buttons clicked since it was last asked, in order. Those on `site.other` have an `@` before them. */
  const deeds = () =>
    site.requests
      .splice(0)
      .flatMap(url => url.split('/did?').slice(1))
      .join('');
  return { site, deeds };
}

/** Clicks in the live view. */
export async function clickByHand(session: Console, name: string): Promise<void> {
  const point = { x: 20, y: (BUTTONS.indexOf(name) + 0.5) * HEIGHT };
  for (const type of ['mouseMove', 'mouseDown', 'mouseUp']) await session.call('sendInput', { type, ...point });
}

export async function startGate(owner: Owner) {
  const arrivals = new EventEmitter();
  const server = http.createServer((_, response) => arrivals.emit('held', response) || response.end());
  const { port, close } = await listen(server);
  owner.after(close);
  return {
    /** Code that waits at the gate if `hold` was called before, and otherwise goes through. */
    code: `await page.request.get('http://127.0.0.1:${port}/gate', { timeout: 0 });`,
    /** Settles when the code has come to the gate, with the way to let it go on. */
    async hold(): Promise<() => void> {
      const [response] = await once(arrivals, 'held', { signal: AbortSignal.timeout(30_000) });
      return () => void response.end();
    },
  };
}
