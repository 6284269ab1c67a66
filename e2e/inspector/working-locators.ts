// Writes working locators from what real Playwright says of an element. Footlight has no part in it.
import { INTERACTIVE, type Tab } from './stage';

export interface Link {
  by: 'Role' | 'Text' | 'Label' | 'Placeholder' | 'Title' | 'TestId' | 'css' | 'hasText' | 'nth';
  /** The name, for a role. */
  text: string;
  role?: string;
  exact?: boolean;
  /** Prints the text as a regular expression. */
  pattern?: boolean;
  /** Further options, as code. */
  option?: string;
}

export interface Chain {
  /** The code that leads into the element's frame, such as `.frameLocator('#pay')`. */
  frame: string;
  links: Link[];
}

function printLink({ by, text, role, exact, pattern, option }: Link): string {
  const value = pattern ? String(new RegExp(text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&'))) : JSON.stringify(text);
  if (by === 'css') return `.locator(${value})`;
  if (by === 'hasText') return `.filter({ hasText: ${value} })`;
  if (by === 'nth') return `.nth(${text})`;
  const options = [role && text && `name: ${value}`, exact && by !== 'TestId' && 'exact: true', option].filter(Boolean);
  return `.getBy${by}(${role ? `'${role}'` : value}${options.length ? `, { ${options.join(', ')} }` : ''})`;
}

export const print = ({ frame, links }: Chain) => `page${frame}${links.map(printLink).join('')}`;

interface Facts {
  frame: string;
  /** The first line of its ARIA snapshot. */
  aria: string;
  texts: Partial<Record<Link['by'], string>>;
  selectors: string[];
  item?: { link: Link; texts: string[] };
}

const READ_ELEMENT = `element => {
  const tidy = text => text?.replace(/\\s+/g, ' ').trim();
  const plain = name => /^[a-z][a-z-]{3,}$/i.test(name ?? '');
  const [name, id, kind] = [element.getAttribute('name'), element.id, [...element.classList].findLast(plain)];
  const item = element.closest('tr, li, article, .product-card, .card');
  const role = { tr: 'row', li: 'listitem', article: 'article' }[item?.localName];
  return {
    texts: {
      Text: element.matches('select, textarea') ? '' : tidy(element.textContent),
      Label: element.getAttribute('aria-label') ?? tidy(element.labels?.[0]?.firstChild?.textContent),
      Placeholder: element.getAttribute('placeholder'),
      Title: element.getAttribute('title'),
      TestId: element.getAttribute('data-testid'),
    },
    selectors: [plain(id) && '#' + id, plain(name) && element.localName + '[name="' + name + '"]', kind && element.localName + '.' + kind].filter(Boolean),
    item: item && {
      link: role ? { by: 'Role', role, text: '' } : { by: 'css', text: '.' + item.classList[0] },
      texts: [...item.querySelectorAll('td, h2, h3, span')].filter(part => !part.children.length).map(part => tidy(part.textContent)).filter(text => /^\\p{L}{3}/u.test(text)),
    },
  };
}`;

async function factsOf(playwright: Tab, key: string): Promise<Facts> {
  const [path, index] = key.split('#');
  const json =
    await playwright.run<string>(`const home = page.frames().find(frame => new URL(frame.url()).pathname === '${path}');
    let frame = '';
    for (let at = home; at.parentFrame(); at = at.parentFrame()) {
      frame = '.frameLocator(\\'iframe[src$="' + new URL(at.url()).pathname + '"]\\')' + frame;
    }
    const target = home.locator(${JSON.stringify(INTERACTIVE)}).nth(${index});
    JSON.stringify({ frame, aria: (await target.ariaSnapshot()).split('\\n')[0], ...(await target.evaluate(${READ_ELEMENT})) })`);
  return JSON.parse(json);
}

/** The ways in which a tester might have written it, of which each matches the element alone. */
export async function workingLocators(playwright: Tab, key: string): Promise<Chain[]> {
  const { frame, aria, texts, selectors, item } = await factsOf(playwright, key);
  const [, role, name] = /^- '?(?!text)(\w+)(?: ("(?:\\.|[^"\\])*"))?/.exec(aria) ?? [];
  const byRole: Link[] = role ? [{ by: 'Role', role, text: name ? JSON.parse(name) : '' }] : [];
  const own: Link[] = [
    ...byRole,
    ...Object.entries(texts).flatMap(([by, text]) =>
      text && text.length < 60 ? [{ by: by as Link['by'], text }] : [],
    ),
    ...selectors.map(text => ({ by: 'css' as const, text })),
  ];
  const [itemText] = item?.texts ?? [];
  const scope: Link[] | undefined =
    item && itemText
      ? item.link.role === 'row'
        ? [{ ...item.link, text: itemText }]
        : [item.link, { by: 'hasText', text: itemText }]
      : undefined;

  const working: Chain[] = [];
  for (const link of own) {
    const exactly = link.text && link.by !== 'css' ? [[{ ...link, exact: true }]] : [];
    for (const links of [[link], ...exactly, ...(scope ? [[...scope, link]] : [])]) {
      const keys = await playwright.keysOf(print({ frame, links }));
      if (keys.length !== 1 || keys[0] !== key) continue;
      working.push({ frame, links });
      break;
    }
  }
  return working;
}
