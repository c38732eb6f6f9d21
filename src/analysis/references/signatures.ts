import type { Node } from 'web-tree-sitter';
import type { Callable, Parameter } from '../../contract/references.ts';
import { field, type ParsedCode, partsOf, typeText } from './syntax.ts';

interface Written {
  name: string | undefined;
  parameters: Parameter[];
  returns: string | undefined;
}

interface SignatureRule {
  /** The types of the nodes that declare a function. */
  nodes: string[];
  read: (node: Node) => Written;
}

const C_FAMILY: SignatureRule = { nodes: ['function_definition'], read: readDeclarators };

const RULES = new Map<string, SignatureRule>([
  [
    'go',
    {
      nodes: ['function_declaration', 'method_declaration', 'method_elem'],
      read: byFields('result', goParameters),
    },
  ],
  [
    'rust',
    {
      nodes: ['function_item', 'function_signature_item'],
      read: byFields('return_type', fieldsOf('pattern')),
    },
  ],
  [
    'java',
    { nodes: ['method_declaration', 'constructor_declaration'], read: byFields('type', javaParameter) },
  ],
  [
    'scala',
    {
      nodes: ['function_definition', 'function_declaration'],
      read: byFields('return_type', fieldsOf('name')),
    },
  ],
  [
    'php',
    { nodes: ['function_definition', 'method_declaration'], read: byFields('return_type', fieldsOf('name')) },
  ],
  ['kotlin', { nodes: ['function_declaration'], read: readKotlin }],
  ['swift', { nodes: ['function_declaration', 'protocol_function_declaration'], read: readSwift }],
  ['c', C_FAMILY],
  ['cpp', C_FAMILY],
]);

/** The declared types of each function, in the languages whose calls are not linked. */
export function readSignatures({ root, languageId, offset }: ParsedCode): Callable[] {
  const rule = RULES.get(languageId);
  if (!rule) return [];
  return root.descendantsOfType(rule.nodes).flatMap((node) => {
    const written = rule.read(node);
    const parameters = written.parameters.filter(({ name, type }) => name && name !== '_' && type);
    const returns = typeText(written.returns);
    return written.name && (returns || parameters.length > 0)
      ? [{ at: offset + node.startIndex, name: written.name, parameters, returns }]
      : [];
  });
}

function parameter(name: string | undefined, type: string | undefined): Parameter {
  return { name: name ?? '', type: typeText(type) };
}

function byFields(
  resultField: string,
  readParameter: (node: Node) => Parameter | Parameter[],
): SignatureRule['read'] {
  return (node) => ({
    name: field(node, 'name')?.text,
    parameters: node.childrenForFieldName('parameters').flatMap(partsOf).flatMap(readParameter),
    returns: field(node, resultField)?.text,
  });
}

function fieldsOf(nameField: string): (node: Node) => Parameter {
  return (node) => parameter(field(node, nameField)?.text, field(node, 'type')?.text);
}

function goParameters(node: Node): Parameter[] {
  const type =
    (node.type === 'variadic_parameter_declaration' ? '...' : '') + (field(node, 'type')?.text ?? '');
  return node
    .childrenForFieldName('name')
    .flatMap((name) => (name.isNamed ? [parameter(name.text, type)] : []));
}

function javaParameter(node: Node): Parameter {
  if (node.type !== 'spread_parameter') return fieldsOf('name')(node);
  const parts = partsOf(node).filter(({ type }) => type !== 'modifiers');
  return parameter(parts.at(-1)?.text, `${parts[0]?.text ?? ''}...`);
}

function readKotlin(node: Node): Written {
  const { children } = node;
  const list = children.findIndex(({ type }) => type === 'function_value_parameters');
  const parameters = partsOf(children[list]).filter(({ type }) => type === 'parameter');
  return {
    name: children[list - 1]?.text,
    parameters: parameters.map((each) => parameter(each.firstNamedChild?.text, afterColon(each))),
    returns: children[list + 1]?.type === ':' ? children[list + 2]?.text : undefined,
  };
}

function readSwift(node: Node): Written {
  const { children } = node;
  const arrow = children.findIndex(({ type }) => type === '->');
  return {
    name: field(node, 'name')?.text,
    parameters: children
      .filter(({ type }) => type === 'parameter')
      .map((each) => parameter(field(each, 'name')?.text, afterColon(each))),
    returns: arrow < 0 ? undefined : children[arrow + 1]?.text,
  };
}

function afterColon({ text }: Node): string {
  return text.slice(text.indexOf(':') + 1);
}

/** In C a type is spelt around its name, so it is the declaration with the name taken out. */
function readDeclarators(node: Node): Written {
  const chain = declaratorsOf(node);
  const declarator = chain.find(({ type }) => type === 'function_declarator');
  const base =
    node.children
      .filter((child) => child.type === 'type_qualifier' && child.text === 'const')
      .map(() => 'const ')
      .join('') + (field(node, 'type')?.text ?? '');
  const pointers = declarator && chain[0]?.text.slice(0, declarator.startIndex - chain[0].startIndex);
  return {
    name: declarator && field(declarator, 'declarator')?.text.split('::').at(-1),
    parameters: partsOf(declarator && field(declarator, 'parameters')).map(declaredParameter),
    returns: `${base} ${pointers ?? ''}`,
  };
}

function declaredParameter(node: Node): Parameter {
  const chain = declaratorsOf(node);
  const name = chain.at(-1);
  if (name?.type !== 'identifier') return parameter(undefined, undefined);
  const { text, startIndex } = node;
  return parameter(
    name.text,
    text.slice(0, name.startIndex - startIndex) +
      text.slice(name.endIndex - startIndex, (chain[0] ?? name).endIndex - startIndex),
  );
}

function declaratorsOf(node: Node): Node[] {
  const chain: Node[] = [];
  for (let link = field(node, 'declarator'); link;) {
    chain.push(link);
    link =
      field(link, 'declarator') ?? (link.type.endsWith('_declarator') ? partsOf(link).at(-1) : undefined);
  }
  return chain;
}
