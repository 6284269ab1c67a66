// Takes TypeScript's types out of code.
import type * as t from '@babel/types';
import { Refusal } from '../problems';
import type { Edits } from './edits';
import { endOf, isCast, ofType, startOf, stepOf, walk } from './tree';

/** These make code of their own, so they cannot just be left out. */
const NOT_ERASABLE: Record<string, string> = {
  TSEnumDeclaration: 'An enum',
  TSModuleDeclaration: 'A namespace',
  TSParameterProperty: 'A parameter property',
  TSImportEqualsDeclaration: '`import … =`',
};

const isTypeDeclaration = ofType(
  'TSInterfaceDeclaration',
  'TSTypeAliasDeclaration',
  'TSDeclareFunction',
  'TSDeclareMethod',
  'TSIndexSignature',
);
const isTypeSyntax = ofType('TSTypeAnnotation', 'TSTypeParameterDeclaration', 'TSTypeParameterInstantiation');
const isClassMember = ofType('ClassMethod', 'ClassProperty', 'ClassPrivateMethod', 'ClassPrivateProperty');

export function isOnlyType(node: t.Node): boolean {
  if (isTypeDeclaration(node)) return true;
  return ('declare' in node && Boolean(node.declare)) || (node.type === 'ClassProperty' && Boolean(node.abstract));
}

function stripCast(node: t.Node & { expression: t.Node }, edits: Edits): void {
  const { code } = stepOf(node);
  if (node.type === 'TSTypeAssertion')
    return edits.replace(startOf(node), code.indexOf('>', endOf(node.typeAnnotation)) + 1);
  const [closing = ''] = /^(\s*\))*/.exec(code.slice(endOf(node.expression), endOf(node))) ?? [];
  edits.replace(endOf(node.expression) + closing.length, endOf(node));
}

/** The marks that the tree gives no node for: `?`, `!`, `private`, `implements` and the like. */
function stripMarks(node: t.Node, edits: Edits): void {
  const { code } = stepOf(node);
  const remove = (start: number, end: number, pattern: RegExp) => {
    for (const match of code.slice(start, end).matchAll(pattern))
      edits.replace(start + match.index, start + match.index + match[0].length);
  };
  if (node.type === 'Identifier' && endOf(node) > startOf(node) + node.name.length)
    remove(startOf(node), node.typeAnnotation?.start ?? endOf(node), /[?!]/g);
  if (isClassMember(node)) {
    remove(startOf(node), startOf(node.key), /\b(public|private|protected|readonly|override)\s+/g);
    remove(endOf(node.key), endOf(node.key) + 1, /[?!]/g);
  }
  if (node.type === 'ClassDeclaration' || node.type === 'ClassExpression')
    remove(startOf(node), startOf(node.body), /^abstract\s+|\bimplements\s[^]*/g);
  if ('params' in node && node.params[0]?.type === 'Identifier' && node.params[0].name === 'this')
    edits.replace(startOf(node.params[0]), node.params[1]?.start ?? endOf(node.params[0]));
}

export function stripTypes(root: t.Node, edits: Edits): void {
  walk(root, node => {
    if (node.type === 'ImportDeclaration') return false;
    if (isOnlyType(node)) {
      edits.removeStatement(node);
      return false;
    }
    const what = NOT_ERASABLE[node.type];
    if (what)
      throw Refusal.at(
        node,
        `${what} exists only in TypeScript. Write it as plain JavaScript, or export to TypeScript.`,
      );
    if (isTypeSyntax(node)) {
      edits.replace(startOf(node), endOf(node));
      return false;
    }
    if (isCast(node)) stripCast(node, edits);
    else stripMarks(node, edits);
    return isCast(node) || !node.type.startsWith('TS') || node.type === 'TSInstantiationExpression';
  });
}
