// Generates questions about a page, each a Playwright expression.
import { CLASSES, IDS, phrase, ROLES, WORDS } from './pages';
import type { Random } from './random';

const COMMON_ROLES = 'button link heading textbox checkbox cell row listitem option img group combobox';
const TAGS = 'div div span p a button li td label input * * body';

const STATE_OPTIONS: Record<string, string> = {
  button: 'pressed expanded',
  checkbox: 'checked expanded',
  combobox: 'expanded',
  heading: 'level',
  listitem: 'level',
  option: 'selected checked',
  radio: 'checked',
  row: 'selected level',
  tab: 'selected expanded',
};

const quote = (text: string) => JSON.stringify(text);

class LocatorMaker {
  constructor(private readonly random: Random) {}

  locator(depth: number): string {
    const steps = this.random.chance(50) ? [] : this.random.several(1, 2, () => this.refinement(depth));
    return ['page', this.search(), ...steps].join('.');
  }

  private pattern(): string {
    const [first, second] = [this.random.word(WORDS), this.random.word(WORDS)];
    const sources = [
      first,
      `^${first}`,
      `${first}$`,
      `${first}\\s*${second}`,
      `${first}|${second}`,
      `(${first})? ${second}`,
    ];
    return `/${this.random.pick([...sources, `${first}x?`, '\\d+', '^$'])}/${this.random.pick(['', 'i'])}`;
  }

  private text(): string {
    const { random } = this;
    if (random.chance(25)) return this.pattern();
    const text = random.oneOf(
      () => phrase(random),
      () => random.word(`${WORDS} Pre Submit !`),
      () => (random.word(WORDS) + random.pick(['', ' ', '  ']) + random.word(WORDS)).slice(random.below(3)),
    );
    return quote(text);
  }

  private role(): string {
    const { random } = this;
    const role = random.word(random.chance(70) ? COMMON_ROLES : ROLES);
    const options: string[] = [];
    if (random.chance(55)) options.push(`${random.chance(85) ? 'name' : 'description'}: ${this.text()}`);
    if (random.chance(20)) options.push('exact: true');
    if (random.chance(25)) options.push('includeHidden: true');
    if (random.chance(20)) {
      const state = random.word(`disabled ${STATE_OPTIONS[role] ?? 'disabled'}`);
      options.push(`${state}: ${state === 'level' ? 1 + random.below(3) : random.chance(50)}`);
    }
    return `getByRole('${role}', { ${options.join(', ')} })`;
  }

  private compound(depth: number): string {
    const { random } = this;
    const inner = () => random.several(1, 2, () => this.css(depth - 1)).join(', ');
    const native = () =>
      random.oneOf(
        () => `.${random.word(CLASSES)}`,
        () => `#${random.word(IDS)}`,
        () => random.word('[role] [title] [title*="a"i] :first-child :nth-child(2n) :empty :disabled'),
      );
    const textual = () =>
      random.oneOf(
        () => ':visible',
        () => `:${random.word('has-text text text-is')}(${quote(phrase(random))})`,
        () => `:text-matches("^${random.word(WORDS)}", "i")`,
      );
    const nested = () =>
      random.oneOf(
        () => `:${random.word('is not where has has light')}(${inner()})`,
        () => `:has(${random.word('> + ~')} ${this.css(depth - 1)})`,
        () => `:nth-match(${inner()}, ${1 + random.below(3)})`,
        () => `:${random.word('left-of right-of above below near')}(${inner()}${random.pick(['', ', 30'])})`,
      );
    if (random.chance(45)) return random.word(TAGS);
    const type = random.chance(50) ? random.word(TAGS) : '';
    return type + random.oneOf(native, textual, depth > 0 ? nested : native);
  }

  private css(depth: number): string {
    const { random } = this;
    const more = random.chance(60) ? [] : random.several(1, 2, () => random.word('  > > + ~'));
    const start = random.chance(6) ? ':scope' : this.compound(depth);
    return start + more.map(combinator => ` ${combinator} ${this.compound(depth)}`).join('');
  }

  private selector(): string {
    const { random } = this;
    const css = () => this.css(2);
    return random.oneOf(
      css,
      css,
      css,
      () => `${css()}, ${css()}`,
      () => `${random.word('> + css:light=')} ${css()}`,
      () => `text=${random.pick([phrase(random), quote(phrase(random)), this.pattern()])}`,
      () =>
        `role=${random.word(COMMON_ROLES)}[name${random.word('= *= ^= $= ~=')}"${phrase(random)}"${random.word('i s ')}]`,
      () => random.word('//div //span/.. .. xpath=./* (//a)[1] //*[@id] xpath=ancestor::div id=a data-testid=Tea'),
      () => `${css()} >> ${random.pick(['nth=1', 'nth=-1', 'visible=true', quote(phrase(random)), css()])}`,
    );
  }

  private search(): string {
    const { random } = this;
    const exact = () => (random.chance(30) ? ', { exact: true }' : '');
    return random.oneOf(
      () => this.role(),
      () => this.role(),
      () => `locator(${quote(this.selector())})`,
      () => `locator(${quote(this.selector())})`,
      () => `getByText(${this.text()}${exact()})`,
      () => `getBy${random.word('Label Label Label Title Placeholder AltText')}(${this.text()}${exact()})`,
      () => (random.chance(20) ? `getByTestId(${this.text()})` : `locator('${random.word(TAGS)}')`),
    );
  }

  private refinement(depth: number): string {
    const { random } = this;
    const other = () => this.locator(depth - 1);
    const simple = [
      () => this.search(),
      () => `filter({ ${random.word('hasText hasNotText')}: ${this.text()} })`,
      () => random.pick(['first()', 'last()', 'nth(1)', 'nth(-2)', 'visible()', 'filter({ visible: false })']),
    ];
    const composite = [
      () => `filter({ ${random.word('has hasNot')}: ${other()} })`,
      () => `${random.word('and or locator within')}(${other()})`,
    ];
    return random.oneOf(...simple, ...(depth > 0 ? composite : []));
  }
}

/** Runs in the page, and names each element by its position. `s` steps into a shadow root. */
const POSITIONS = `elements => elements.map(element => {
  let path = element.nodeName;
  for (let node = element; node.parentNode; node = node.parentNode.nodeType === 11 ? node.parentNode.host : node.parentNode)
    path = (node.parentNode.nodeType === 11 ? 's' : '') + [...node.parentNode.childNodes].indexOf(node) + '.' + path;
  return path;
})`;

/** Declares the helpers that the questions use. */
export const PRELUDE = `
const matches = locator => locator.evaluateAll(${POSITIONS});
const withoutFrameIds = snapshot => snapshot.replace(/ref=f\\d+/g, 'ref=');
const fits = template => Promise.any([
  expect(page).toMatchAriaSnapshot(template).then(() => true),
  expect(page).not.toMatchAriaSnapshot(template).then(() => false),
]);`;

export function generateQuestions(random: Random, locators: number): string[] {
  const maker = new LocatorMaker(random);
  const options = `{ depth: ${1 + random.below(3)}, boxes: true }`;
  return [
    'page.ariaSnapshot()',
    `page.ariaSnapshot({ mode: 'ai' }).then(withoutFrameIds)`,
    `page.locator('body').ariaSnapshotJSON(${options})`,
    ...random.several(locators, locators, () => `matches(${maker.locator(2)})`),
  ];
}
