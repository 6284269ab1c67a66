// Reads member, event and option names from Playwright's public type declarations.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const FILES = ['playwright-core/types/types.d.ts', 'playwright/types/test.d.ts'];

function membersIn(node: ts.Node | undefined): readonly ts.TypeElement[] {
  if (!node) return [];
  if (ts.isInterfaceDeclaration(node) || ts.isTypeLiteralNode(node)) return node.members;
  if (ts.isTypeAliasDeclaration(node)) return membersIn(node.type);
  return ts.isIntersectionTypeNode(node) ? node.types.flatMap(membersIn) : [];
}

const types = new Map<string, readonly ts.TypeElement[]>();
for (const file of FILES) {
  const text = readFileSync(fileURLToPath(new URL(`../../node_modules/${file}`, import.meta.url)), 'utf8');
  for (const statement of ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true).statements) {
    if (ts.isInterfaceDeclaration(statement) || ts.isTypeAliasDeclaration(statement)) {
      types.set(statement.name.text, membersIn(statement));
    }
  }
}

function declared(type: string): readonly ts.TypeElement[] {
  const members = types.get(type);
  if (!members?.length) throw new Error(`Playwright declares no ${type}`);
  return members;
}

function names(members: readonly ts.TypeElement[]): string[] {
  return [...new Set(members.flatMap(member => member.name?.getText() ?? []))].sort();
}

function overloads(type: string, method: string): ts.MethodSignature[] {
  return declared(type)
    .filter(ts.isMethodSignature)
    .filter(member => member.name.getText() === method);
}

/** A symbol comes as its code, in brackets. */
export function membersOf(...typeNames: string[]): string[] {
  return names(typeNames.flatMap(declared));
}

export function eventsOf(type: string): string[] {
  return overloads(type, 'on').flatMap(({ parameters }) => parameters[0]?.type?.getText().slice(1, -1) ?? []);
}

/** The fields of a method's last parameter. */
export function optionsOf(type: string, method: string): string[] {
  return names(overloads(type, method).flatMap(({ parameters }) => membersIn(parameters.at(-1)?.type)));
}
