// Generates pages that are dense in whatever affects roles, names, text and visibility.
import type { Random } from './random';

export interface Tag {
  name: string;
  attributes: Record<string, string>;
  children: Markup[];
}

/** A string is raw HTML. */
export type Markup = Tag | string;

export const WORDS = 'Save save draft Open Tea tea Cart 42 Sign in Maß MASS ΟΔΟΣ';
export const IDS = 'a b c d e f g h i j k l';
export const CLASSES = 'x y z';
export const ROLES =
  'button link heading checkbox radio textbox searchbox combobox listbox option row cell gridcell columnheader ' +
  'rowheader table grid list listitem img group region navigation dialog tab treeitem menu menuitem switch slider ' +
  'progressbar paragraph presentation none generic banner contentinfo status term rowgroup form figure';

const ODD_TEXTS = ['&nbsp;', '\n  ', ' ', '&shy;', '&#8203;', ': ', '"', "'", '#', '- ', '\\', '<!-- c -->', '{', '\t'];
const PLAIN_TAGS =
  'div div div div span span span p b em code h1 h3 section nav main header footer article aside form label label ' +
  'button button a a li output dialog blockquote time q x-card slot';
const INPUT_TYPES = 'text text checkbox radio submit reset button image file search number range password hidden date';
const STYLES =
  'display:none display:contents display:block display:inline display:inline-block display:flex visibility:hidden ' +
  'visibility:visible opacity:0 height:0;overflow:hidden content-visibility:hidden cursor:pointer pointer-events:none';

const STYLE_SHEET = `<style>
.before::before { content: "Pre " } .after:after { content: attr(title) "!" } .alt::before { content: "*" / "Tea" }
.block::after { content: "in"; display: block } @media screen { .blank > ::before { content: ""; display: table } }
.swap { content: url(data:,) / "Open" }
</style>`;

const tag = (name: string, children: Markup[] = [], attributes: Record<string, string> = {}): Tag => ({
  name,
  attributes,
  children,
});

export function phrase(random: Random): string {
  return random.several(1, 2, () => random.word(WORDS)).join(' ');
}

class PageMaker {
  constructor(
    private readonly random: Random,
    private readonly shadows: boolean,
  ) {}

  content(depth: number): Markup[] {
    return this.random.several(0, 3, () => (depth <= 0 || this.random.chance(40) ? this.text() : this.element(depth)));
  }

  element(depth: number): Tag {
    const { random } = this;
    const inner = () => this.content(depth - 1);
    const part = (name: string, children = inner()) => this.decorate(tag(name, children), 50);
    const parts = (names: string) => random.several(1, 3, () => part(random.word(names)));
    const options = () => random.several(0, 3, () => part('option', [this.text()]));
    const rows = () => random.several(1, 2, () => part('tr', parts('td td th')));
    const captioned = (name: string, caption: string) => tag(name, [...parts(`${caption} div`), ...inner()]);
    const plain = () => tag(random.word(PLAIN_TAGS), inner());
    const special = () =>
      random.oneOf(
        () => tag('input', [], { type: random.word(INPUT_TYPES) }),
        () => tag('input', [], { type: random.word(INPUT_TYPES), value: phrase(random) }),
        () => tag('label', [this.text(), part('input', [])]),
        () => tag('img', [], random.chance(70) ? { alt: random.pick(['', phrase(random)]) } : {}),
        () => tag(random.word('br hr progress meter')),
        () => tag(random.word('textarea noscript style'), [phrase(random)]),
        () => tag(random.word('select select datalist'), [...options(), part('optgroup', options())]),
        () => tag(random.word('ul ol'), parts('li')),
        () => tag('dl', parts('dt dd')),
        () => tag('table', [...random.several(0, 1, () => part('caption')), part(random.word('tbody thead'), rows())]),
        () => captioned('fieldset', 'legend'),
        () => captioned('figure', 'figcaption'),
        () => captioned('details', 'summary'),
        () => tag('svg', [part(random.word('title text a'), [phrase(random)])], { width: '20', height: '20' }),
      );
    const host = () => {
      const inside = [...inner(), ...random.several(0, 2, () => part('slot')), ...inner()];
      return tag(random.word('div span x-card'), [tag('template', inside, { shadowrootmode: 'open' }), ...inner()]);
    };
    return this.decorate(this.shadows && random.chance(12) ? host() : random.oneOf(plain, special), 75);
  }

  private text(): string {
    const { random } = this;
    return random.several(1, 3, () => (random.chance(25) ? random.pick(ODD_TEXTS) : phrase(random))).join('');
  }

  private decorate(element: Tag, percent: number): Tag {
    const { random } = this;
    const { name, attributes } = element;
    if (name === 'a' && random.chance(80)) attributes.href = random.pick(['#top', '/a/b?c', '', 'next']);
    if (name === 'label' && random.chance(50)) attributes.for = random.word(IDS);
    if (name === 'th' && random.chance(20)) attributes.scope = random.word('row col');
    if (/details|dialog/.test(name) && random.chance(60)) attributes.open = '';
    if (!random.chance(percent)) return element;
    for (const [key, value] of random.several(1, 3, () => this.attribute())) attributes[key] = value;
    return element;
  }

  private attribute(): [string, string] {
    const { random } = this;
    const label = () => (random.chance(10) ? random.pick(['', ' ']) : phrase(random));
    const ids = () => random.several(1, 2, () => random.word(IDS)).join(' ');
    return random.oneOf<[string, string]>(
      () => ['id', random.word(IDS)],
      () => ['role', random.word(ROLES)],
      () => ['role', random.chance(80) ? random.word(ROLES) : `${random.word('bogus NONE')} ${random.word(ROLES)}`],
      () => ['class', random.word(CLASSES)],
      () => ['class', random.word('before after alt block blank swap')],
      () => ['style', random.word(STYLES)],
      () => [random.word('aria-label aria-label title title placeholder'), label()],
      () => [random.word('aria-description aria-valuetext aria-valuenow alt value summary data-testid'), label()],
      () => [random.word('aria-labelledby aria-labelledby aria-describedby aria-owns list'), ids()],
      () => [
        `aria-${random.word('hidden checked pressed expanded selected disabled invalid required')}`,
        random.word('true true true false mixed TRUE '),
      ],
      () => [random.word('hidden disabled disabled checked selected multiple required contenteditable inert'), ''],
      () => [random.word('tabindex aria-level size'), random.word('0 2 3 x')],
      () => [random.word('slot name'), random.word('x ')],
    );
  }
}

/**
 * In content that Chromium skips, text has a box or not according to what was measured before, so Playwright's
 * own answers vary. That shows only through `display: contents`, which is therefore kept out of such content.
 */
function makeRepeatable(markup: Markup, skipped = false): void {
  if (typeof markup === 'string') return;
  const { name, attributes, children } = markup;
  if (skipped && name === 'slot') markup.name = 'span';
  if (skipped && attributes.style === 'display:contents') delete attributes.style;
  const skips = (name === 'details' && !('open' in attributes)) || attributes.style === 'content-visibility:hidden';
  if (skips && attributes.style === 'display:contents') delete attributes.style;
  for (const child of children) makeRepeatable(child, skipped || skips);
}

export function generatePage(random: Random): Markup[] {
  const maker = new PageMaker(random, random.chance(40));
  // Large pages cross the sizes at which the engine starts to use its indexes.
  const size = random.pick([6, 12, 12, 60]);
  const content = random.several(size, size, () => maker.element(3));
  for (const element of content) makeRepeatable(element);
  return content;
}

function serialize(markup: Markup): string {
  if (typeof markup === 'string') return markup;
  const attributes = Object.entries(markup.attributes).map(([name, value]) => ` ${name}="${value}"`);
  const open = `<${markup.name}${attributes.join('')}>`;
  return /^(input|img|br|hr)$/.test(markup.name) ? open : `${open}${toHtml(markup.children)}</${markup.name}>`;
}

export const toHtml = (content: Markup[]): string => content.map(serialize).join('');

export const toDocument = (content: Markup[]): string => `<!doctype html>${STYLE_SHEET}<body>${toHtml(content)}`;
