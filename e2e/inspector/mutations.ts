// The ways in which a working locator gets broken, by a slip of the hand or by a change to the page.
import type { Random } from '../differential/random';
import type { Chain, Link } from './working-locators';

/** Gives `undefined` if it does not apply to this locator. */
export type Mutation = (chain: Chain, random: Random) => Chain | undefined;
type LinkMutation = (link: Link, random: Random) => Partial<Link> | undefined | false;

const KEYBOARD = ['qwertyuiop', 'asdfghjkl', 'zxcvbnm'];

/** What a tester might remember in place of the real words. */
const REWORDINGS = (
  'Sign in=Log in|Log out=Sign out|Sign out=Logout|Delete=Remove|Remove=Delete|Edit=Modify|Save=Submit|Cancel=Abort|' +
  'Continue=Next|Next=Forward|Go back=Return|Search=Find|Close=Dismiss|Settings=Preferences|cart=basket|Create=New|' +
  'Download=Get|Send=Post|Reset=Clear|Phone=Telephone|Last name=Surname|Postcode=Zip code|Company=Organisation|' +
  'Refresh=Reload|View=Show|Duplicate=Copy|Upload=Add|Previous=Back|Choose=Select|Execute=Run|Username=Login name|' +
  'Support=Help|Shipping=Delivery|photo=picture|Rename=Change name|Apply=Use'
)
  .split('|')
  .map(pair => pair.split('=') as [string, string]);

const MISTAKEN_ROLES: Record<string, string> = {
  button: 'link menuitem tab',
  link: 'button tab menuitem',
  textbox: 'searchbox combobox',
  searchbox: 'textbox',
  combobox: 'textbox listbox button',
  checkbox: 'radio switch button',
  radio: 'checkbox option',
  switch: 'checkbox button',
  tab: 'button link',
  spinbutton: 'textbox',
  slider: 'spinbutton textbox',
};
const TAGS: Record<string, string> = {
  textbox: 'input',
  link: 'a',
  combobox: 'select',
  button: 'submit',
  checkbox: 'input',
};

function slip(text: string, random: Random): string {
  const places = [...text.matchAll(/[a-z](?=[a-z])/gi)].map(match => match.index);
  if (!places.length) return text;
  const at = random.pick(places);
  const [letter, next] = [text.charAt(at), text.charAt(at + 1)];
  const row = KEYBOARD.find(keys => keys.includes(letter.toLowerCase())) ?? '';
  const neighbour = row.charAt(row.indexOf(letter.toLowerCase()) + 1) || row.charAt(row.length - 2);
  return (
    text.slice(0, at) +
    random.pick([next + letter, next, letter + letter + next, neighbour + next]) +
    text.slice(at + 2)
  );
}

const isWorded = ({ by, text }: Link) => /^(Role|Text|Label|Placeholder|Title)$/.test(by) && /[a-z]{3}/i.test(text);
const recase = (text: string, random: Random) =>
  random.pick([text.toLowerCase(), text.toUpperCase(), text.replace(/\b[a-z]/g, letter => letter.toUpperCase())]);

const onLink =
  (index: number, mutate: LinkMutation): Mutation =>
  (chain, random) => {
    const link = chain.links.at(index);
    const change = link && mutate(link, random);
    return change ? { ...chain, links: chain.links.with(index, { ...link, ...change }) } : undefined;
  };
const onLast = (mutate: LinkMutation) => onLink(-1, mutate);
const onWords = (mutate: LinkMutation) => onLast((link, random) => isWorded(link) && mutate(link, random));
const onCss = (mutate: (selector: string, random: Random) => string) =>
  onLast(({ by, text }, random) => by === 'css' && { text: mutate(text, random) });
const both =
  (first: Mutation, second: Mutation): Mutation =>
  (chain, random) => {
    const broken = first(chain, random);
    return broken && second(broken, random);
  };

const typo = onWords(({ text }, random) => ({ text: slip(text, random) }));
const otherRole = onLast(
  ({ role = '' }, random) => role in MISTAKEN_ROLES && { role: random.word(MISTAKEN_ROLES[role] ?? '') },
);
const frameLeftOut: Mutation = chain => (chain.frame ? { ...chain, frame: '' } : undefined);
const scopeTypo = onLink(-2, ({ text }, random) => ({ text: slip(text, random) }));

export const MUTATIONS: Record<string, Mutation> = {
  typo,
  'two typos': both(typo, typo),
  'case, with exact': onWords(({ text }, random) => ({ text: recase(text, random), exact: true })),
  'case, in a pattern': onWords(({ text }, random) => ({ text: recase(text, random), pattern: true, exact: false })),
  'white space': onWords(({ text }, random) => ({ text: text.replace(' ', random.pick(['', '-', '_'])) })),
  punctuation: onWords(({ text }, random) => ({ text: text + random.word(': ... ! *') })),
  plural: onWords(({ text }) => ({ text: `${text}s` })),
  'extra word': onWords(({ text }, random) => ({
    text: random.pick([
      `${text} ${random.word('now here button field page')}`,
      `${random.word('Your My Enter Please')} ${text}`,
    ]),
  })),
  'missing word, with exact': onWords(({ text }, random) => {
    const words = text.split(' ');
    return words.length > 1 && { text: words.toSpliced(random.below(words.length), 1).join(' '), exact: true };
  }),
  reworded: onWords(({ text }) => {
    const pair = REWORDINGS.find(([real]) => text.includes(real));
    return pair && { text: text.replace(...pair) };
  }),
  'another role': otherRole,
  'a tag for a role': onLast(({ role = '' }) => role in TAGS && { role: TAGS[role] }),
  'another getBy': onWords((_, random) => ({
    by: random.word('Text Label Placeholder Title') as Link['by'],
    role: undefined,
  })),
  'a state that does not hold': onLast(
    ({ role }, random) =>
      !!role && {
        option: /checkbox|radio|switch/.test(role)
          ? `checked: ${random.chance(50)}`
          : role === 'tab'
            ? 'selected: true'
            : 'disabled: true',
      },
  ),
  'test id': onLast(
    ({ by, text }, random) =>
      by === 'TestId' && {
        text: random.pick([
          slip(text, random),
          `${text}-btn`,
          text.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()),
        ]),
      },
  ),
  'CSS typo': onCss((selector, random) => selector.replace(/[\w-]+(?=("\])?$)/, name => slip(name, random))),
  'CSS sign or tag': onCss(selector =>
    selector.startsWith('#') ? selector.replace('#', '.') : selector.replace(/^\w+/, 'div'),
  ),
  'typo in the scope': scopeTypo,
  'wrong scope': (chain, random) => ({
    ...chain,
    links: [{ by: 'Role', role: random.word('navigation dialog table form banner'), text: '' }, ...chain.links],
  }),
  'nth out of range': (chain, random) => ({
    ...chain,
    links: [...chain.links, { by: 'nth', text: String(1 + random.below(3)) }],
  }),
  'exact left out': onLast(({ exact }) => !!exact && { exact: false }),
  'frame left out': frameLeftOut,
  'frame left out, and a typo': both(frameLeftOut, typo),
  'another role, and a typo': both(otherRole, typo),
  'typo in the scope, and another role': both(scopeTypo, otherRole),
};
