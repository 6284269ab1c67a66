// Accessible names and descriptions, after https://w3c.github.io/accname/ and HTML-AAM.
import { perElement } from '../selectors/cache';
import {
  attribute,
  childElements,
  hasAttribute,
  hasAttributes,
  isTag,
  namespaceOf,
  referencedBy,
  slotOf,
  tagOf,
  textContent,
  wordSet,
} from '../selectors/dom';
import { normalizeWhiteSpace } from '../selectors/text-match';
import { selectDeep } from '../selectors/tree';
import { breaksText, flatContent, ownedBy } from './flat-tree';
import { generatedContent } from './generated-content';
import { labelsOf } from './labels';
import { isPresentational, roleOf, UNNAMEABLE_ROLES } from './role';
import { isHiddenFromAria, isNeverExposed } from './visibility';

const NAMED_BY_CONTENT = wordSet(
  'button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio option radio row ' +
    'rowheader switch tab tooltip treeitem',
);

/** Roles that take no name from their content, but lend that content to an ancestor's name. */
const TRANSPARENT = wordSet(
  'caption code contentinfo definition deletion emphasis insertion list listitem mark none paragraph presentation ' +
    'region rowgroup strong subscript superscript table term time',
);

const RANGES = wordSet('meter progressbar scrollbar slider spinbutton');
const CAPTION_TAGS = new Map([
  ['fieldset', 'legend'],
  ['figure', 'figcaption'],
  ['table', 'caption'],
]);
const SVG = 'http://www.w3.org/2000/svg';

/** How the computation came to an element. */
interface Route {
  /** `target` is the element being named, and `content` what is inside it. */
  place: 'target' | 'content' | 'elsewhere';
  labelledBy?: boolean;
  /** Through `aria-labelledby` or a <label>, where a control stands for its value. */
  labelling?: boolean;
  /** Through any reference, where every role gives its content. */
  referenced?: boolean;
  /** The referenced element is itself hidden, so what is hidden in it counts. */
  hiddenCounts?: boolean;
}

const TARGET: Route = { place: 'target' };
const CONTENT: Route = { place: 'content' };

const filled = (text: string | null) => (text?.trim() ? text : undefined);

function givesContent(element: Element, role: string | null, route: Route): boolean {
  if (route.referenced || NAMED_BY_CONTENT.has(role ?? '')) return true;
  if (route.place === 'content' && (!role || TRANSPARENT.has(role))) return true;
  return tagOf(element) === 'summary' && !isPresentational(role);
}

/** One computation. No element contributes to it twice, which also ends cycles of references. */
class TextAlternative {
  constructor(
    private readonly includeHidden: boolean,
    /** The elements met so far. */
    private readonly used?: Set<Element>,
    /** Collects the elements that gave some text. */
    private readonly sources?: Set<Element>,
  ) {}

  of(element: Element, route: Route): string {
    if (this.used?.has(element)) return '';
    if (!this.includeHidden && (route.hiddenCounts ? isNeverExposed(element) : isHiddenFromAria(element))) {
      this.used?.add(element);
      return '';
    }
    return this.compute(element, route);
  }

  private credit(source: Element, text: string): string {
    if (this.sources && text.trim()) this.sources.add(source);
    return text;
  }

  /** Follows a reference. */
  through(element: Element, route: Route): string {
    const hiddenCounts = route.hiddenCounts || isHiddenFromAria(element);
    return this.of(element, { ...route, referenced: true, hiddenCounts });
  }

  private compute(element: Element, route: Route): string {
    const attributed = hasAttributes(element);
    const labelledBy = attributed ? referencedBy(element, 'aria-labelledby') : [];
    if (labelledBy.length && !route.labelledBy) {
      const reference: Route = { place: 'elsewhere', labelledBy: true, labelling: true };
      const text = labelledBy.map(label => this.through(label, reference)).join(' ');
      if (text) return text;
    }

    this.used?.add(element);
    const role = roleOf(element);
    const inner = route.place === 'target' ? CONTENT : route;
    const isEmbedded = (route.labelling || route.place === 'content') && !labelledBy.includes(element);
    const usedBefore = this.used?.size;
    const given =
      (role && isEmbedded ? this.controlValue(element, role, inner) : undefined) ??
      (attributed ? filled(attribute(element, 'aria-label')) : undefined) ??
      (isPresentational(role) ? undefined : this.nativeText(element, inner, labelledBy.length > 0));
    // Text that came from a label, a caption or an option is credited to that.
    if (given !== undefined) return this.used?.size === usedBefore ? this.credit(element, given) : given;

    if (givesContent(element, role, route)) {
      const text = this.content(element, inner);
      if (route.place === 'target' ? text.trim() : text) return this.credit(element, text);
    }

    const hasTooltip = attributed && (!isPresentational(role) || tagOf(element) === 'iframe');
    return hasTooltip ? this.credit(element, filled(attribute(element, 'title')) ?? '') : '';
  }

  protected content(element: Element, route: Route): string {
    const { before, instead, after } = generatedContent(element);
    if (instead !== null) return before + instead + after;
    const children = flatContent(element, this.includeHidden || route.hiddenCounts);
    for (const owned of ownedBy(element)) if (!slotOf(owned)) children.push(owned);
    let text = before;
    for (const child of children) {
      if (typeof child === 'string') text += child;
      else text += breaksText(child) ? ` ${this.of(child, route)} ` : this.of(child, route);
    }
    return text + after;
  }

  /** What a control inside another element's name stands for. */
  private controlValue(control: Element, role: string, route: Route): string | undefined {
    if (role === 'textbox' || role === 'searchbox') {
      return isTag(control, 'input') || isTag(control, 'textarea') ? control.value : (textContent(control) ?? '');
    }
    if (role === 'combobox' || role === 'listbox') {
      const options = chosenOptions(control, role);
      return !options.length && isTag(control, 'input') ? control.value : this.fromOptions(options, route);
    }
    if (RANGES.has(role)) {
      const sources = ['aria-valuetext', 'aria-valuenow', 'value'].map(name => attribute(control, name));
      return sources.find(value => value !== null) ?? '';
    }
    return role === 'menu' ? '' : undefined;
  }

  protected fromOptions(options: Element[], route: Route): string {
    return options.map(option => this.of(option, route)).join(' ');
  }

  private fromLabels(control: Element): string | undefined {
    const labels = labelsOf(control);
    if (!labels.length) return undefined;
    return labels
      .map(label => this.through(label, { place: 'elsewhere', labelling: true }))
      .filter(Boolean)
      .join(' ');
  }

  /** The name that the host language gives, or `undefined` to go on to the content. */
  private nativeText(element: Element, route: Route, hasLabelledBy: boolean): string | undefined {
    const tag = tagOf(element);
    const title = () => attribute(element, 'title') ?? '';
    switch (tag) {
      case 'input':
      case 'textarea':
      case 'select':
        return this.fieldText(element, route, hasLabelledBy);
      case 'button':
        return hasLabelledBy ? undefined : this.fromLabels(element);
      case 'output':
      case 'meter':
      case 'progress':
        return hasLabelledBy ? undefined : (this.fromLabels(element) ?? title());
      case 'img':
      case 'area':
        return filled(attribute(element, 'alt')) ?? title();
      case 'fieldset':
      case 'figure':
      case 'table': {
        if (hasLabelledBy && tag !== 'table') return undefined;
        const caption = childElements(element).find(child => tagOf(child) === CAPTION_TAGS.get(tag));
        if (caption) return this.through(caption, route);
        return tag === 'table' ? attribute(element, 'summary') || undefined : title();
      }
    }
    if (tag.includes('-') && !hasLabelledBy) return this.fromLabels(element);
    if (namespaceOf(element) !== SVG) return undefined;
    const svgTitle = childElements(element).find(child => tagOf(child) === 'title');
    if (svgTitle) return this.through(svgTitle, { ...route, labelledBy: true, labelling: true });
    return tag === 'a' ? filled(attribute(element, 'xlink:title')) : undefined;
  }

  private fieldText(field: Element, route: Route, hasLabelledBy: boolean): string | undefined {
    const { type, value } = field as HTMLInputElement;
    const title = attribute(field, 'title') ?? '';
    const labels = () => (route.labelledBy ? undefined : this.fromLabels(field));
    switch (type) {
      case 'submit':
        return filled(value) ?? 'Submit';
      case 'reset':
        return filled(value) ?? 'Reset';
      case 'button':
        return filled(value) ?? title;
      case 'file':
        return labels() ?? 'Choose File';
      case 'image':
        return labels() ?? filled(attribute(field, 'alt')) ?? filled(title) ?? 'Submit';
    }
    if (hasLabelledBy) return undefined;
    const hasPlaceholder = /^(textarea|text|password|number|search|tel|email|url)$/.test(type);
    return this.fromLabels(field) ?? (title || (hasPlaceholder && attribute(field, 'placeholder')) || '');
  }
}

/**
 * A computation that gives up at the first reference. With none, no element can be met twice, so an element's content
 * reads the same in every name that takes it in: a cell's is computed once, for itself and for its row.
 */
class DirectAlternative extends TextAlternative {
  private hasGivenUp = false;

  constructor() {
    super(false);
  }

  name(element: Element): string | null {
    const text = this.of(element, TARGET);
    return this.hasGivenUp ? null : normalizeWhiteSpace(text);
  }

  ownContent(element: Element): string | null {
    const text = hasAttribute(element, 'aria-owns') ? this.giveUp() : super.content(element, CONTENT);
    return this.hasGivenUp ? null : text;
  }

  override through(): string {
    return this.giveUp();
  }

  protected override fromOptions(): string {
    return this.giveUp();
  }

  protected override content(element: Element): string {
    return directContent(element) ?? this.giveUp();
  }

  private giveUp(): string {
    this.hasGivenUp = true;
    return '';
  }
}

const directContent = perElement((element): string | null => new DirectAlternative().ownContent(element));

function chosenOptions(control: Element, role: string): Element[] {
  if (isTag(control, 'select')) {
    return control.selectedOptions.length ? [...control.selectedOptions] : [...control.options].slice(0, 1);
  }
  const within = (parent: Element) => [
    ...selectDeep(parent, '*'),
    ...ownedBy(parent).flatMap(owned => [owned, ...selectDeep(owned, '*')]),
  ];
  const listbox = role === 'listbox' ? control : within(control).find(element => roleOf(element) === 'listbox');
  const isChosen = (element: Element) =>
    attribute(element, 'aria-selected')?.toLowerCase() === 'true' && roleOf(element) === 'option';
  return listbox ? within(listbox).filter(isChosen) : [];
}

const takesName = (element: Element) => !UNNAMEABLE_ROLES.has(roleOf(element) ?? '');

/** Computes a name afresh, and adds to `sources` the elements that it was taken from. */
export function traceName(element: Element, includeHidden: boolean, sources?: Set<Element>): string {
  if (!takesName(element)) return '';
  return normalizeWhiteSpace(new TextAlternative(includeHidden, new Set(), sources).of(element, TARGET));
}

const exposedName = perElement(element =>
  takesName(element) ? (new DirectAlternative().name(element) ?? traceName(element, false)) : '',
);
const nameWithHidden = perElement(element => traceName(element, true));

export function nameOf(element: Element, includeHidden = false): string {
  return includeHidden ? nameWithHidden(element) : exposedName(element);
}

function referencedText(element: Element, name: string, includeHidden: boolean): string {
  const targets = [...new Set(referencedBy(element, name))];
  return targets
    .map(target => new TextAlternative(includeHidden, new Set()).through(target, { place: 'elsewhere' }))
    .join(' ');
}

export function descriptionOf(element: Element, includeHidden = false): string {
  return normalizeWhiteSpace(
    attribute(element, 'aria-describedby') !== null
      ? referencedText(element, 'aria-describedby', includeHidden)
      : (attribute(element, 'aria-description') ?? attribute(element, 'title') ?? ''),
  );
}

export function errorMessageOf(element: Element): string {
  const flag = attribute(element, 'aria-invalid')?.trim().toLowerCase();
  const invalid = (!!flag && flag !== 'false') || (element as Partial<HTMLInputElement>).validity?.valid === false;
  return invalid ? normalizeWhiteSpace(referencedText(element, 'aria-errormessage', false)) : '';
}
