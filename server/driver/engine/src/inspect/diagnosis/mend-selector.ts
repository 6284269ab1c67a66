// Mends a CSS, XPath or `text=` selector, one id, class, tag, attribute or text at a time.
import { native } from '../../elements/native';
import { attribute, hasAttributes, tagOf } from '../../selectors/dom';
import { css, hasOwnText, textOf } from '../candidates';
import { isPasswordField } from '../secrets';
import { likeliest, type Mend } from './mend';
import { nearest } from './similarity';
import { quote } from './wording';

const MENDS_KEPT = 16;

const STRING = String.raw`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`;
const NAME = String.raw`(?:\\.|[\w\u0080-\uffff-])+`;
export const TOKEN = new RegExp(
  [
    String.raw`(?<=^|>>)\s*text\s*=\s*(?<bare>[^"'/\s](?:(?!\s*>>).)*)`,
    String.raw`(?<=^|>>)\s*(?<engine>id|data-test(?:-?id)?)=(?<key>\S+)`,
    String.raw`[[@]\s*(?<attribute>[a-z][\w:-]*)\s*(?:(?:[~|^$*]?=|,)\s*(?<value>${STRING}|[^\]\s]+)|(?=\]))`,
    `(?<string>${STRING})`,
    `#(?<id>${NAME})`,
    String.raw`\.(?<class>${NAME})`,
    String.raw`(?<![\w:=@-])(?<tag>[a-z][\w-]*)(?![\w=(-]|::)`,
  ].join('|'),
  'dgi',
);

const unescaped = (text: string) => text.replace(/\\(.)/g, '$1');
export const unquoted = (source: string) => (/^(["']).*\1$/s.test(source) ? unescaped(source.slice(1, -1)) : source);

/** Blanks out whatever is in quotes or brackets, and keeps the positions. */
export const outlineOf = (selector: string) =>
  selector
    .replace(new RegExp(STRING, 'g'), part => '_'.repeat(part.length))
    .replace(/\[[^\]]*\]|\((?:[^()]|\([^()]*\))*\)/g, part => '_'.repeat(part.length));

/** What the elements in a scope have to offer. */
class Stock {
  constructor(private readonly elements: Element[]) {}

  values(name: string): Set<string> {
    const holders = name === 'value' ? this.elements.filter(element => !isPasswordField(element)) : this.elements;
    return new Set(holders.map(element => attribute(element, name) ?? '').filter(Boolean));
  }

  classes(): Set<string> {
    return new Set([...this.values('class')].flatMap(list => list.trim().split(/\s+/)));
  }

  tags(): Set<string> {
    return new Set(this.elements.map(tagOf));
  }

  attributes(): Set<string> {
    const names = (element: Element) => native(element, 'getAttributeNames').call(element);
    return new Set(this.elements.filter(hasAttributes).flatMap(names));
  }

  texts(): Set<string> {
    return new Set(this.elements.filter(hasOwnText).map(textOf));
  }
}

export function mendSelector(selector: string, elements: Element[]): Mend[] {
  const stock = new Stock(elements);
  const mends: Mend[] = [];
  const isXPath = /^(xpath=|\(*\.*\/)/.test(selector);

  for (const token of selector.matchAll(TOKEN)) {
    const groups = token.groups ?? {};
    /** Replaces one group of the token, or all of it. */
    const offer = (group: string | undefined, text: string, confidence: number, reason: string) => {
      const [start, end] = (group ? token.indices?.groups?.[group] : token.indices?.[0]) ?? [0, 0];
      mends.push({ steps: [css(selector.slice(0, start) + text + selector.slice(end))], confidence, reason });
    };
    const respell = (
      group: string,
      noun: string,
      written: string,
      known: Set<string>,
      print: (text: string) => string,
    ) => {
      for (const { text, score } of nearest(written, known, noun !== 'text')) {
        // A name that is on the page is less likely to be the mistake.
        offer(
          group,
          print(text),
          score * (known.has(written) ? 0.6 : 1),
          `The ${noun} is ${quote(text)}, not ${quote(written)}.`,
        );
      }
    };
    const respellQuoted = (group: string, noun: string, known: Set<string>) => {
      const source = groups[group] ?? '';
      const mark = /^["']/.exec(source)?.[0];
      const print = (text: string) => {
        if (mark) return mark + text.replaceAll('\\', '\\\\').replaceAll(mark, `\\${mark}`) + mark;
        return group === 'value' ? JSON.stringify(text) : text;
      };
      respell(group, noun, unquoted(source), known, print);
    };

    if (groups.bare || groups.string) respellQuoted(groups.bare ? 'bare' : 'string', 'text', stock.texts());
    else if (groups.engine) respellQuoted('key', groups.engine, stock.values(groups.engine));
    else if (groups.attribute) {
      const name = groups.attribute;
      const names = stock.attributes();
      if (groups.value) respellQuoted('value', `${name} attribute`, stock.values(name));
      respell('attribute', 'attribute', name, names, text => text);
      const value = unescaped((groups.value ?? '').replace(/^(["'])(.*)\1$/, '$2'));
      for (const other of value ? names : []) {
        if (other !== name && stock.values(other).has(value)) {
          offer('attribute', other, 0.8, `${quote(value)} is the value of ${other}, not of ${name}.`);
        }
      }
    } else if (groups.tag) {
      const { tag } = groups;
      const tags = stock.tags();
      if (!tags.has(tag)) respell('tag', 'tag', tag, tags, text => text);
      if (isXPath || /^[#.[]/.test(selector.slice(token.index + tag.length))) {
        const isBare = !isXPath && !/^[a-z]/i.test(selector.slice(token.index + tag.length + 1));
        offer('tag', isXPath || isBare ? '*' : '', 0.72, `The element's tag is not <${tag}>.`);
      } else if (!tags.has(tag)) {
        if (stock.values('id').has(tag))
          offer('tag', `#${tag}`, 0.9, `${quote(tag)} is an id, so it needs a # before it.`);
        if (stock.classes().has(tag))
          offer('tag', `.${tag}`, 0.88, `${quote(tag)} is a class, so it needs a dot before it.`);
      }
    } else if (!isXPath) {
      const name = unescaped(groups.id ?? groups.class ?? '');
      const [ids, classes] = [stock.values('id'), stock.classes()];
      const [kind, known] = groups.id ? (['id', ids] as const) : (['class', classes] as const);
      respell(kind, kind, name, known, text => CSS.escape(text));
      if (known.has(name)) continue;
      const escaped = CSS.escape(name);
      if (groups.id && classes.has(name)) offer(undefined, `.${escaped}`, 0.9, `${quote(name)} is a class, not an id.`);
      if (groups.class && ids.has(name)) offer(undefined, `#${escaped}`, 0.9, `${quote(name)} is an id, not a class.`);
      for (const other of ['data-testid', 'name'].filter(other => stock.values(other).has(name))) {
        offer(
          undefined,
          `[${other}=${JSON.stringify(name)}]`,
          0.86,
          `${quote(name)} is the ${other} attribute, not the ${kind}.`,
        );
      }
      const hasCompany =
        /[\w\])]$/.test(selector.slice(0, token.index)) || /^[#.[]/.test(selector.slice(token.index + token[0].length));
      if (hasCompany) offer(undefined, '', 0.6, `No element has the ${kind} ${quote(name)}.`);
    }
  }
  return likeliest([...mends, ...(isXPath ? [] : mendStructure(selector))], MENDS_KEPT);
}

/** For a selector whose names are all right, but whose markup has been rearranged. */
function mendStructure(selector: string): Mend[] {
  const outline = outlineOf(selector);
  if (/>>|[,=]/.test(outline)) return [];
  const mends: Mend[] = [];
  const offer = (mended: string, confidence: number, reason: string) =>
    mends.push({ steps: [css(mended)], confidence, reason });
  for (const { 0: combinator, index } of outline.matchAll(/\s*[>+~]\s*|\s+/g)) {
    const [outer, inner] = [selector.slice(0, index), selector.slice(index + combinator.length)];
    if (!outer || !inner) continue;
    if (combinator.includes('>'))
      offer(`${outer} ${inner}`, 0.85, `${inner} is inside ${outer}, but is not its direct child.`);
    if (!combinator.trim() && /^[#.[]/.test(inner))
      offer(outer + inner, 0.8, `${outer} and ${inner} are the same element, so no space goes between them.`);
    offer(inner, 0.62, `${inner} is on the page, but not ${/[+~]/.test(combinator) ? 'after' : 'inside'} ${outer}.`);
  }
  const unnumbered = selector.replace(/:nth-(last-)?(child|of-type)\(\d+\)/g, '');
  if (unnumbered !== selector) offer(unnumbered, 0.6, 'No such element is at that position among its siblings.');
  return mends;
}
