// Turns text in Python, Java or C# into JavaScript.
import type { Environment } from '../environment';
import { parseBraced } from '../syntax/braces';
import { parseLoosely } from '../syntax/loose';
import { parsePython } from '../syntax/python';
import type { Dialect, Language, Statement } from '../syntax/tree';
import { print, type Printed } from './print';
import { Scope } from './scope';
import { translateStatements } from './statements';

function translateProgram(program: Statement[], scope: Scope): Statement[] {
  return scope.collect(() => translateStatements(program, scope));
}

/** Throws `Misunderstood`. */
export function toJavaScript(text: string, dialect: Dialect, environment: Environment): Printed {
  const program = dialect === 'Python' ? parsePython(text) : parseBraced(text, dialect);
  return print(translateProgram(program, new Scope({ dialect, environment, isTolerant: false })), text);
}

/** What can be made of unfinished text, as a JavaScript tree whose spans are those of the text. */
export function sketch(text: string, language: Language, environment: Environment): Statement[] {
  const program = parseLoosely(text, language);
  if (language === 'JavaScript') return program;
  return translateProgram(program, new Scope({ dialect: language, environment, isTolerant: true }));
}
