// Says what may come of a stranger's markup. The document's content policy and its cut-off network stand behind this.
import { wordSet } from '../selectors/dom';
import { RESERVED_NAME, type Attributes } from './format';

const BARRED_TAGS = wordSet('script object embed applet portal fencedframe');
const ANIMATION_TAGS = wordSet('set animate');
/** Those that load a style sheet or nothing. */
const LINK_TYPES = wordSet('stylesheet alternate canonical author help license prev');
/** `sandbox`, `csp` and `integrity` would only keep a frame or a changed style sheet from being restored. */
const BARRED_ATTRIBUTES = wordSet('srcdoc ping attributionsrc browsingtopics http-equiv sandbox csp integrity');
const URL_ATTRIBUTE = /^(.*:)?(href|src|action|formaction|data|poster|background|cite|longdesc)$/;

/** Every value of the attribute, in whichever case its name is written. */
function valuesOf(attributes: Attributes, wanted: string): string[] {
  return Object.entries(attributes).flatMap(([name, value]) => (name.toLowerCase() === wanted ? [value] : []));
}

export function isAllowedElement(localName: string, attributes: Attributes): boolean {
  const tag = localName.toLowerCase();
  if (tag === 'meta') return valuesOf(attributes, 'http-equiv').length === 0;
  if (tag === 'link') {
    const types = valuesOf(attributes, 'rel').join(' ').toLowerCase().match(/\S+/g) ?? [];
    return types.every(type => LINK_TYPES.has(type));
  }
  // An SVG animation can set any attribute of its parent.
  if (ANIMATION_TAGS.has(tag)) return !valuesOf(attributes, 'attributename').some(name => /href|^\s*on/i.test(name));
  return !BARRED_TAGS.has(tag);
}

/** Gives nothing for an attribute that is to be left out. */
export function allowedValue(attributeName: string, value: string): string | undefined {
  const name = attributeName.toLowerCase();
  if (/^on[a-z]+$/.test(name) || BARRED_ATTRIBUTES.has(name) || RESERVED_NAME.test(name)) return undefined;
  // A link with no `href` would lose its role.
  const runsScript = URL_ATTRIBUTE.test(name) && /^(javascript|vbscript):$/.test(URL.parse(value)?.protocol ?? '');
  return runsScript ? '#' : value;
}
