// Tells the names and texts that will be the same tomorrow from those that change with each build, visit or click.
import { wordSet } from '../selectors/dom';
import { MASK } from './secrets';

const GENERATED = [
  /\d{3}|\d[a-z]+\d|[a-z]\d+[a-z]/i,
  /[A-Z][a-z]?[A-Z][a-z]?[A-Z]/,
  // CSS modules, but not BEM's `card__title`.
  /__(?![a-z]{5}$)[\w-]{5}$/,
  /^(css|sc|jsx|jss|svelte|astro|ng|mui|radix|reka|base-ui|headlessui|ember|emotion|react-aria|mantine)[-_\d]/i,
  /^(mat|cdk|flt|rc|el-id|react-select|downshift|pv_id|pr_id|ui-id|ext|yui|uid|v)[-_]([\w-]*[-_])?\d/,
];

/** Tells `:r1:`, `ember123` and `css-1x2y3z` from names that a person chose. */
export function looksGenerated(name: string): boolean {
  return !/^[a-z][\w-]*$/i.test(name) || GENERATED.some(pattern => pattern.test(name));
}

const STATE_CLASS =
  /(^|-)(active|checked|collapsed|current|dirty|disabled|expanded|focus|focused|hidden|hover|invalid|loading|open|selected|show|touched|valid|visible)$|^(is|has)-/i;
const UTILITY_CLASS =
  /^([mp][trblsexy]?|[dghwz]|align|bg|border|col|flex|float|font|fs|fw|gap|grid|items|justify|max|min|overflow|position|rounded|shadow|space|text)-/;
const LAYOUT_CLASSES = wordSet('absolute block border clearfix col fade fixed flex grid relative rounded row shadow');

/** Whether a class says what an element is, and not how it looks or what state it is in. */
export function isDescriptiveClass(name: string): boolean {
  return !looksGenerated(name) && !STATE_CLASS.test(name) && !UTILITY_CLASS.test(name) && !LAYOUT_CLASSES.has(name);
}

const VOLATILE = new RegExp(
  [
    String.raw`\(\d+\+?\)`,
    String.raw`[$€£¥]\s?\d[\d.,]*|\d[\d.,]*\s?[€%]`,
    String.raw`\b\d{1,2}:\d\d(?::\d\d)?(?:\s?[ap]m)?`,
    String.raw`\b\d{1,4}[-/]\d{1,2}[-/]\d{1,4}\b`,
    String.raw`\b\d+ \w+ ago\b`,
    String.raw`\b\d+\+? (?:new|unread|items?|results?|messages?|notifications?)\b`,
    String.raw`\b(?=[a-f-]*\d)(?=[\d-]*[a-f])[\da-f][\da-f-]{11,}\b`,
    String.raw`\((?:un|not )?(?:checked|selected|expanded|collapsed)\)`,
    // The glyphs of icon fonts.
    String.raw`[\ue000-\uf8ff]`,
    MASK,
  ].join('|'),
  'i',
);

export const isVolatile = (text: string) => VOLATILE.test(text);

/** The longest stretch with no count, price, time or the like: `Cart` for `Cart (3)`. It may be empty. */
export function durablePart(text: string): string {
  return text
    .split(VOLATILE)
    .map(part => part.replace(/^[\s,:·–—-]+|[\s,:·–—-]+$/g, ''))
    .filter(part => /\p{L}{2}/u.test(part))
    .reduce((longest, part) => (part.length > longest.length ? part : longest), '');
}
