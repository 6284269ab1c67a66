// Lists the fonts, images and imported sheets that the document's styles have loaded, which no element names.

const MAX_FILES = 2000;
const STYLE_INITIATORS = /^(css|image|use|input)$/;
/** What a preload has fetched is put down to its `<link>`. */
const STYLE_FILE = /\.(css|woff2?|[ot]tf|png|jpe?g|gif|webp|avif|svg)([?#]|$)/i;

const urls = new Set<string>();
let observer: PerformanceObserver | undefined;

function note(entries: PerformanceEntryList): void {
  for (const { name, initiatorType } of entries as PerformanceResourceTiming[]) {
    const isWanted = STYLE_INITIATORS.test(initiatorType) || (initiatorType === 'link' && STYLE_FILE.test(name));
    if (isWanted && urls.size < MAX_FILES) urls.add(name);
  }
}

export function filesOfStyles(): ReadonlySet<string> {
  if (!observer) {
    // The page's own list of entries stops at 250, and the page may clear it.
    observer = new PerformanceObserver(list => note(list.getEntries()));
    observer.observe({ type: 'resource', buffered: true });
  }
  note(observer.takeRecords());
  return urls;
}
