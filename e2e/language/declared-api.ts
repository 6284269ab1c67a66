// Derives the language module's API table from Playwright's declarations. Run it to rewrite the table after an upgrade.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const FILES = ['playwright-core/types/types.d.ts', 'playwright/types/test.d.ts'];
const TABLE = new URL('../../server/script/runtime/src/language/api/table.ts', import.meta.url);
const TYPES = `Locator Page Frame FrameLocator ElementHandle JSHandle BrowserContext Response APIResponse Request Route
  Dialog Download FileChooser ConsoleMessage Keyboard Mouse Touchscreen Clock Tracing WebStorage WebSocket WebSocketRoute
  Worker WebError Browser BrowserType APIRequest APIRequestContext Selectors LocatorAssertions PageAssertions
  APIResponseAssertions GenericAssertions Expect TestType`.split(/\s+/);

const read = (path: string) => readFileSync(new URL(path, import.meta.url), 'utf8');

const declarations = new Map<string, ts.InterfaceDeclaration | ts.TypeAliasDeclaration>();
for (const file of FILES) {
  const source = ts.createSourceFile(file, read(`../../node_modules/${file}`), ts.ScriptTarget.Latest, true);
  for (const node of source.statements) {
    if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)) declarations.set(node.name.text, node);
  }
}

/** `Owner.name` for each row of the manual's "Not supported" tables, which e2e/surface holds to the product. */
const unsupported = new Set(
  (read('../../docs/playwright-api.md').split('## Not supported')[1] ?? '').split('\n').flatMap(row => {
    const [owner, ...names] = row.startsWith('| `') ? [...row.matchAll(/`(.+?)`/g)].map(match => match[1]) : [];
    return names.map(name => `${owner}.${name}`);
  }),
);
const OWNERS_IN_DOCS: Record<string, string> = {
  'BrowserType.launch': 'chromium.launch',
  'Browser.newContext': 'browser.newContext',
  'Browser.newPage': 'browser.newContext',
  'APIRequest.newContext': 'request.newContext',
  'BrowserContext.storageState': 'context.storageState',
  LocatorAssertions: 'expect',
  PageAssertions: 'expect',
};
const mark = (owner: string, name: string) => (unsupported.has(`${OWNERS_IN_DOCS[owner] ?? owner}.${name}`) ? '-' : '');

const unique = <T>(items: T[]) => [...new Set(items)];
const nameOf = (node: ts.NamedDeclaration) => node.name?.getText() ?? '';

function alternatives(type: ts.TypeNode | undefined): ts.TypeNode[] {
  if (!type) return [];
  if (ts.isParenthesizedTypeNode(type)) return alternatives(type.type);
  return ts.isUnionTypeNode(type) ? type.types.flatMap(alternatives) : [type];
}

function membersIn(node: ts.Node | undefined): ts.TypeElement[] {
  if (!node) return [];
  if (ts.isTypeLiteralNode(node)) return [...node.members];
  if (ts.isTypeAliasDeclaration(node)) return membersIn(node.type);
  if (ts.isIntersectionTypeNode(node) || ts.isUnionTypeNode(node)) return node.types.flatMap(membersIn);
  if (ts.isTypeReferenceNode(node) && /(Options|Geolocation|ViewportSize)\w*$/.test(node.typeName.getText())) {
    return membersIn(declarations.get(node.typeName.getText()));
  }
  if (!ts.isInterfaceDeclaration(node)) return [];
  const bases = (node.heritageClauses ?? []).flatMap(clause => clause.types);
  return [...node.members, ...bases.flatMap(base => membersIn(declarations.get(base.expression.getText())))];
}

function literalsIn(type: ts.TypeNode | undefined): string[] {
  return alternatives(type).flatMap(each => {
    if (ts.isTypeReferenceNode(each) && /Array$/.test(each.typeName.getText()))
      return literalsIn(each.typeArguments?.[0]);
    return ts.isLiteralTypeNode(each) && ts.isStringLiteral(each.literal) ? [each.literal.text] : [];
  });
}

function valuesOf(types: (ts.TypeNode | undefined)[]): string {
  const values = unique(types.flatMap(literalsIn));
  if (values.length > 0) return `=${values.join('|')}`;
  return types[0]?.kind === ts.SyntaxKind.BooleanKeyword ? '!' : '';
}

function resultOf(type: ts.TypeNode | undefined, owner: string): string {
  const [main] = alternatives(type).filter(each => each.getText() !== 'null');
  if (!main || main.kind === ts.SyntaxKind.VoidKeyword) return '';
  if (ts.isThisTypeNode(main)) return owner;
  if (ts.isTypeLiteralNode(main) && main.members.some(ts.isIndexSignatureDeclaration)) return 'Record';
  if (!ts.isTypeReferenceNode(main)) return /^(string|number|boolean)$/.test(main.getText()) ? main.getText() : 'Data';
  const name = main.typeName.getText().replace('ForTag', '').replace('SmartHandle', 'JSHandle');
  if (name === 'Promise') return resultOf(main.typeArguments?.[0], owner);
  if (name === 'Array') return `${resultOf(main.typeArguments?.[0], owner)}[]`;
  if (name === 'R' && owner.endsWith('Assertions')) return '';
  return TYPES.includes(name) || name === 'Map' ? name : 'Data';
}

function parametersOf(path: string, overloads: ts.MethodSignature[]): string {
  const longest = overloads.reduce((best, each) => (each.parameters.length > best.parameters.length ? each : best));
  const printed = longest.parameters.map((parameter, index) => {
    const name = nameOf(parameter);
    const same = overloads.flatMap(each => each.parameters.filter(other => nameOf(other) === name));
    const isOptional = overloads.some(each => !each.parameters[index] || each.parameters[index].questionToken);
    const fields = same.flatMap(each => membersIn(each.type)).filter(ts.isPropertySignature);
    const list = unique(fields.map(field => mark(path, nameOf(field)) + nameOf(field) + valuesOf([field.type])));
    // The rarer ways to listen would each repeat the list of events.
    const values = path.endsWith('Listener') ? '' : valuesOf(same.map(each => each.type));
    const supported = values.replace(/\|(\w+)/g, (value, word) => (mark(path.replace(/\..*/, ''), word) ? '' : value));
    return name + (isOptional ? '?' : '') + (list.length > 0 ? `{${list.join(' ')}}` : supported);
  });
  return printed.join(', ');
}

function linesOf(owner: string): string[] {
  const members = membersIn(declarations.get(owner)).filter(member => /^[\w$]+$/.test(nameOf(member)));
  return unique(members.map(nameOf)).map(name => {
    const same = members.filter(member => nameOf(member) === name);
    const overloads = same.filter(ts.isMethodSignature);
    const type = overloads[0]?.type ?? same.find(ts.isPropertySignature)?.type;
    const isAsync = overloads.length > 0 && type?.getText().startsWith('Promise<');
    const parameters = overloads.length > 0 ? `(${parametersOf(`${owner}.${name}`, overloads)})` : '';
    return `${mark(owner, name)}${isAsync ? 'async ' : ''}${name}${parameters} ${resultOf(type, owner)}`.trim();
  });
}

/** The members, under headings that list the types which share them. */
export function declaredTable(): string {
  const owners = new Map<string, string[]>();
  for (const type of TYPES) for (const line of linesOf(type)) owners.set(line, [...(owners.get(line) ?? []), type]);
  const groups = new Map<string, string>();
  for (const [line, types] of owners) groups.set(types.join(' '), `${groups.get(types.join(' ')) ?? ''}${line}\n`);
  return `\n${[...groups].map(([types, lines]) => `# ${types}\n${lines}`).join('')}`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [header] = readFileSync(TABLE, 'utf8').split('export const');
  writeFileSync(TABLE, `${header}export const API_TABLE = \`${declaredTable()}\`;\n`);
}
