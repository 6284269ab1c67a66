// The app that the projects test. Its server hears of every click, and of how the browser was set up.
import { type Owner, startSite } from '../server/harness';

const ROW = 40;

// It waits for the answer, so that the server knows by the end of the click or the load.
const TELL = `<script>
  function tell(what, path = '/did') {
    const request = new XMLHttpRequest();
    request.open('GET', path + '?' + encodeURIComponent(what), false);
    request.send();
  }
  const show = text => (document.querySelector('p').textContent = text);
</script>`;

const FORM = `<title>Form</title>${TELL}
<style>body { margin: 0 } button, input { display: block; width: 200px; height: ${ROW}px }</style>
<button data-qa="keep" onclick="tell('save'); show('Saved')">Save</button>
<button onclick="tell('publish')">Publish</button>
<button onclick="tell('archive')">Archive</button>
<button onclick="fetch('/price').then(response => response.text()).then(show)">Quote</button>
<input aria-label="Name">
<input aria-label="Password" type="password" oninput="tell('typed ' + value.length)">
<p role="status">Draft</p>
<a href="/help" target="_blank">Help</a>`;

const FACTS = `<meta name="viewport" content="width=device-width">${TELL}
<i data-testid="mark">data-testid</i><i data-qa="mark">data-qa</i><i data-cy="mark">data-cy</i>
<script>
  tell(JSON.stringify({
    name: location.search.slice(1),
    width: innerWidth,
    locale: navigator.language,
    timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    cookie: document.cookie,
    isPhone: navigator.userAgent.includes('iPhone'),
    hasGc: 'gc' in window,
  }), '/saw');
</script>`;

/** What the page at `/facts?NAME` has found. */
export interface Facts {
  name: string;
  width: number;
  locale: string;
  timezone: string;
  cookie: string;
  isPhone: boolean;
  /** Whether the browser was started with `GC_ARGUMENT`. */
  hasGc: boolean;
}

export const GC_ARGUMENT = '--js-flags=--expose-gc';

/** Where the Publish button is. */
export const PUBLISH_POINT = { x: 20, y: 1.5 * ROW };

export async function startApp(owner: Owner) {
  const site = await startSite(owner, {
    '/': FORM,
    '/facts': FACTS,
    '/help': `<title>Help</title>${TELL}<button onclick="tell('thanks')">Thanks</button>`,
    '/login': { body: '', status: 302, headers: { 'set-cookie': 'sid=ann; Max-Age=3600', location: '/' } },
    '/price': 'The real price',
    '/did': '',
    '/saw': '',
    '/drop': { body: '', drop: true },
    '/never': { body: '', delay: 600_000 },
  });

  function take(path: string): string[] {
    const requests = site.requests.splice(0);
    site.requests.push(...requests.filter(url => !url.startsWith(path)));
    return requests.filter(url => url.startsWith(path)).map(url => decodeURIComponent(url.slice(path.length)));
  }

  return {
    ...site,
    /** What was done since it was last asked, in order. */
    deeds: () => take('/did?'),
    /** The given facts of each visit since it was last asked. */
    facts<Key extends keyof Facts>(...keys: Key[]): Pick<Facts, Key>[] {
      const visits: Facts[] = take('/saw?').map(text => JSON.parse(text));
      return visits.map(visit => Object.fromEntries(keys.map(key => [key, visit[key]])) as Pick<Facts, Key>);
    },
  };
}
