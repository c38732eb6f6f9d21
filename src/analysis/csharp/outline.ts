import type { Node } from 'web-tree-sitter';
import type { CSharpOutline, MemberOutline, TypeOutline, Using } from '../../contract/csharp-outline.ts';
import { readBody } from './bodies.ts';
import { makePublic, placeOf, readMembers } from './members.ts';
import { readParameter, readParameters, readPrefix, readTypeParameters } from './signatures.ts';
import { childrenOf, MAX_DEPTH, nameOf, typeOf, unlessEmpty } from './syntax.ts';

const TYPE_KINDS = new Map<string, TypeOutline['kind']>([
  ['class_declaration', 'class'],
  ['record_declaration', 'record'],
  ['struct_declaration', 'struct'],
  ['interface_declaration', 'interface'],
  ['enum_declaration', 'enum'],
  ['delegate_declaration', 'delegate'],
]);

/** Nodes whose children belong to whatever holds the node. Every branch of an `#if` is read. */
const TRANSPARENT = new Set(['preproc_if', 'preproc_elif', 'preproc_else', 'declaration_list', 'ERROR']);

interface Walk {
  text: string;
  outline: CSharpOutline;
  statements: Node[];
}

interface Holder {
  namespace: string;
  type?: TypeOutline;
  depth: number;
}

/** Reads a file's usings, types, members and calls in one pass. A syntax error costs only what it hides. */
export function outlineCSharp(root: Node, text: string): CSharpOutline {
  const walk: Walk = { text, outline: { usings: [], types: [] }, statements: [] };
  visitChildren(root, { namespace: '', depth: 0 }, walk);
  const program = programOf(walk.statements, text);
  if (program) walk.outline.types.unshift(program);
  return walk.outline;
}

function visitChildren(parent: Node | null, outer: Holder, walk: Walk): void {
  if (!parent || outer.depth > MAX_DEPTH) return;
  const { text } = walk;
  const holder = { ...outer, depth: outer.depth + 1 };
  for (const node of parent.namedChildren) {
    const nodeType = node.type;
    const kind = TYPE_KINDS.get(nodeType);
    if (kind) visitType(node, kind, holder, walk);
    else if (TRANSPARENT.has(nodeType)) visitChildren(node, holder, walk);
    else if (nodeType === 'using_directive') walk.outline.usings.push(readUsing(node, text));
    else if (nodeType === 'global_statement') walk.statements.push(node.firstChild ?? node);
    else if (nodeType === 'extension_declaration') visitExtension(node, holder, walk);
    else if (nodeType.endsWith('namespace_declaration')) {
      const name = typeOf(node.childForFieldName('name') ?? node, text);
      const namespace = holder.namespace ? `${holder.namespace}.${name}` : name;
      if (nodeType.startsWith('file_scoped')) holder.namespace = namespace;
      else visitChildren(node.childForFieldName('body'), { ...holder, namespace }, walk);
    } else if (holder.type) {
      for (const member of readMembers(node, nodeType, text)) holder.type.members.push(member);
    }
  }
}

function visitType(node: Node, kind: TypeOutline['kind'], holder: Holder, walk: Walk): void {
  const { text } = walk;
  const name = node.childForFieldName('name');
  if (!name) return;
  const children = node.namedChildren;
  const parts = new Map(children.map((child) => [child.type, child]));
  const outer = holder.type;
  const type: TypeOutline = {
    name: nameOf(name, text),
    kind,
    namespace: holder.namespace,
    container: outer && (outer.container ? `${outer.container}.${outer.name}` : outer.name),
    ...readPrefix(children, text),
    typeParameters: readTypeParameters(parts.get('type_parameter_list'), text),
    bases: kind === 'enum' ? undefined : readBases(parts.get('base_list'), text),
    ...placeOf(node, name),
    members: [],
  };
  const parameters = parts.get('parameter_list');
  if (parameters && kind !== 'delegate') type.members = primaryMembers(type, parameters, text);
  walk.outline.types.push(type);
  visitChildren(node.childForFieldName('body'), { ...holder, type }, walk);
  if (kind === 'interface' || kind === 'enum') type.members.forEach(makePublic);
}

function readBases(list: Node | undefined, text: string): string[] | undefined {
  const bases = childrenOf(list).filter(({ type }) => !/^(?:argument_list|ERROR|preproc)/.test(type));
  return unlessEmpty(bases.map((base) => typeOf(base.childForFieldName('type') ?? base, text)));
}

function primaryMembers(type: TypeOutline, list: Node, text: string): MemberOutline[] {
  const parameters = readParameters(list, text);
  const place = placeOf(list, null);
  const constructor: MemberOutline = {
    name: type.name,
    kind: 'constructor',
    primary: true,
    parameters,
    ...place,
  };
  if (type.kind !== 'record') return [constructor];
  const properties = (parameters ?? []).map(({ name, type, attributes }): MemberOutline => {
    return { name, kind: 'property', type, modifiers: ['public'], attributes, ...place };
  });
  return [constructor, ...properties];
}

/** The methods of an `extension(T receiver)` block are recorded as the classic extension methods they equal. */
function visitExtension(node: Node, holder: Holder, walk: Walk): void {
  const children = node.namedChildren;
  const receiver = children.find((child) => child.type === 'receiver_parameter');
  if (!holder.type || !receiver) return;
  const first = holder.type.members.length;
  visitChildren(children.at(-1) ?? null, holder, walk);
  const self = { ...readParameter(receiver, walk.text), modifier: 'this' };
  for (const member of holder.type.members.slice(first)) {
    if (member.kind === 'method') member.parameters = [self, ...(member.parameters ?? [])];
  }
}

function readUsing(node: Node, text: string): Using {
  const words = new Set(node.children.map((child) => child.type));
  const alias = node.childForFieldName('name');
  return {
    target: typeOf(childrenOf(node).at(-1) ?? node, text),
    alias: alias ? nameOf(alias, text) : undefined,
    static: words.has('static') || undefined,
    global: words.has('global') || undefined,
  };
}

/** As the compiler does, makes top-level statements the method `Program.Main`, with their functions beside it. */
function programOf(statements: Node[], text: string): TypeOutline | undefined {
  const [first] = statements;
  if (!first) return undefined;
  const place = { ...placeOf(first, null), end: (statements.at(-1) ?? first).endIndex };
  const isFunction = (node: Node) => node.type === 'local_function_statement';
  const code = statements.filter((node) => !isFunction(node));
  const main: MemberOutline = {
    name: 'Main',
    kind: 'method',
    modifiers: ['static'],
    ...place,
    bodyStart: place.start,
    ...readBody(code, text),
  };
  const functions = statements.filter(isFunction).flatMap((node) => readMembers(node, node.type, text));
  return {
    name: 'Program',
    kind: 'class',
    namespace: '',
    modifiers: ['partial'],
    ...place,
    members: [main, ...functions],
  };
}
