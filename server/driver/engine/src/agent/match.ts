// Finds the elements that meet an agent's conditions.
import { flatChildren } from '../aria/flat-tree';
import { roleOf } from '../aria/role';
import { isNeverExposed } from '../aria/visibility';
import { isFrameOwner, renderedAncestry } from '../elements/native';
import { hasState } from '../elements/states';
import { isFlutterList, isFlutterScaffolding } from '../flutter';
import type { Condition } from '../generated';
import { isInFront, modalLayers } from '../observe/layers';
import { normalizeWhiteSpace } from '../selectors';
import { perQuery } from '../selectors/cache';
import { attribute, isElement, wordSet } from '../selectors/dom';
import { selectDeep } from '../selectors/tree';
import * as traits from './traits';
import { kindTest } from './widgets';

type Test = (element: Element) => boolean;

const WORDS = wordSet('text containsText label');
const STATES = wordSet('visible enabled');
const SALIENT_ROLES = wordSet('heading alert status dialog alertdialog img');

/** Every element of the body, each with whether it is only a part of a control's caption. */
const population = perQuery((body: Element) => {
  const all = new Map<Element, boolean>();
  const pending: [Element, boolean][] = [[body, false]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [element, inCaption] = next;
    if (element !== body && !isFlutterScaffolding(element)) all.set(element, inCaption && !traits.isControl(element));
    const captions = inCaption || traits.CAPTIONED_ROLES.has(roleOf(element) ?? '');
    const children = flatChildren(element).filter(isElement);
    for (const child of children.reverse()) if (!isNeverExposed(child)) pending.push([child, captions]);
  }
  return all;
});

function compare({ value, partial }: Condition): (text: string | null | undefined) => boolean {
  const fold = (text: string) => (partial ? normalizeWhiteSpace(text).toLowerCase() : normalizeWhiteSpace(text));
  const wanted = fold(value);
  return text => typeof text === 'string' && (partial ? fold(text).includes(wanted) : fold(text) === wanted);
}

function attributeOf(element: Element, name: string): string | null | undefined {
  if (name === 'visible' || name === 'enabled') return `${hasState(element, name)}`;
  if (name === 'value' && traits.holdsValue(element)) return traits.textOf(element);
  const states = traits.statesAsText(element);
  return Object.hasOwn(states, name) ? states[name] : (traits.declared(element, name) ?? attribute(element, name));
}

function salience(): Test {
  const layers = modalLayers();
  // A frame is listed, which tells that what is in it is within reach.
  const tells: Test = element =>
    isFrameOwner(element) ||
    traits.isControl(element) ||
    SALIENT_ROLES.has(roleOf(element) ?? '') ||
    traits.hasOwnText(element);
  const inReach: Test = element => !layers.length || renderedAncestry(element).some(at => isInFront(at, layers));
  return element => tells(element) && hasState(element, 'visible') && inReach(element);
}

/** `isNamed`: another condition says what kind of element is meant, so its words may be its label or its value. */
function testFor(condition: Condition, isNamed: boolean): Test {
  const fits = compare(condition.kind === 'containsText' ? { ...condition, partial: true } : condition);
  const fitsText: Test = element =>
    isNamed
      ? fits(traits.textOf(element)) || fits(traits.labelOf(element))
      : !traits.holdsValue(element) && fits(traits.textOf(element));
  switch (condition.kind) {
    case 'key':
      return element => fits(traits.keyOf(element));
    case 'role':
    case 'type':
      return kindTest(condition.kind, condition.value.trim());
    case 'text':
      return fitsText;
    case 'containsText': {
      const labelled = selectDeep(document, '[aria-label], [alt]').filter(element =>
        fits(attribute(element, 'aria-label') ?? attribute(element, 'alt')),
      );
      const holders = new Set(labelled.flatMap(renderedAncestry));
      return element => holders.has(element) || fitsText(element);
    }
    case 'label':
      return element => fits(traits.labelOf(element));
    case 'attribute':
      return element => fits(attributeOf(element, condition.name));
    case 'salient':
      return salience();
  }
}

/** Whether it is worth listing to an agent that has asked for nothing in particular. */
function isListed(element: Element): boolean {
  const isDeclared = traits.declared(element, 'role') ?? traits.declared(element, 'type');
  const isKnown = traits.ariaRoleOf(element) ?? isDeclared;
  return (
    !!isKnown ||
    isFrameOwner(element) ||
    traits.hasOwnText(element) ||
    traits.takesText(element) ||
    isFlutterList(element)
  );
}

function innermost(elements: Element[]): Element[] {
  const holders = new Set(elements.flatMap(element => renderedAncestry(element).slice(1)));
  return elements.filter(element => !holders.has(element));
}

export function matching(conditions: Condition[]): Element[] {
  const all = population(document.body ?? document.documentElement);
  const isState = ({ kind, name }: Condition) => kind === 'salient' || (kind === 'attribute' && STATES.has(name));
  const words = conditions.filter(({ kind }) => WORDS.has(kind));
  const names = conditions.filter(condition => !isState(condition) && !words.includes(condition));
  // A caption can be named by its key or an attribute, but as text or as a kind it is its control's.
  const reachesCaptions = names.some(({ kind }) => kind === 'key' || kind === 'attribute');
  const meeting = (elements: Element[], some: Condition[]) =>
    some.reduce((left, condition) => left.filter(testFor(condition, names.length > 0)), elements);

  const isCandidate = (element: Element) =>
    !all.get(element) || reachesCaptions || !!traits.ariaRoleOf(element) || (!words.length && !!traits.keyOf(element));
  let found = meeting([...all.keys()].filter(isCandidate), [...names, ...words]);
  if (!names.length && !words.length) found = found.filter(element => isListed(element) || traits.keyOf(element));
  else if (!names.length) {
    // A field's <label> has the same words as the field.
    const controls = words.some(({ kind }) => kind === 'label') ? found.filter(traits.isControl) : [];
    found = innermost(controls.length ? controls : found);
  }
  return meeting(found, conditions.filter(isState));
}
