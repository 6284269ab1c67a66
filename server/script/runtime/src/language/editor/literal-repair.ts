// Mends a locator that a loop or a helper builds, by changing the one string that a fix differs in.
import { native, toJson } from '../../core/native';
import type { Step } from '../../generated';

/** The pairs of strings in which two values differ, or nothing if they differ in any other way. */
function differences(one: unknown, other: unknown): [string, string][] | undefined {
  if (one === other) return [];
  if (typeof one === 'string' && typeof other === 'string') return [[one, other]];
  if (typeof one !== 'object' || typeof other !== 'object' || !one || !other) return undefined;
  const found: [string, string][] = [];
  for (const key of new Set([...Object.keys(one), ...Object.keys(other)])) {
    const inner = differences(Reflect.get(one, key), Reflect.get(other, key));
    if (!inner) return undefined;
    found.push(...inner);
  }
  return found;
}

/** Gives the code as it is unless that string stands in it exactly once, so that nothing else can change with it. */
export function repairLiteral(code: string, failed: Step[], fix: Step[]): string {
  const [difference, ...others] = differences(failed, fix) ?? [];
  if (!difference || others.length > 0) return code;
  const [wrong, right] = difference;
  const places = [...code.matchAll(/(['"`])((?:(?!\1)[^\\\n]|\\.)*)\1/g)].filter(([, , text]) => text === wrong);
  const [place] = places;
  if (!place || places.length > 1) return code;
  // Python, Java and C# all read a string in JSON's form.
  const quoted = place[1] === '"' ? toJson(right) : singleQuoted(right);
  return code.slice(0, place.index) + quoted + code.slice(place.index + place[0].length);
}

function singleQuoted(text: string): string {
  const printed = native.printLocator(toJson([{ kind: 'text', match: { text, exact: false } }]));
  return printed.slice(printed.indexOf('(') + 1, -1);
}
