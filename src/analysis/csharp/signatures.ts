import type { Node } from 'web-tree-sitter';
import type { Attribute, Parameter } from '../../contract/csharp-outline.ts';
import { childrenOf, genericNameOf, nameOf, sourceOf, typeOf, unlessEmpty } from './syntax.ts';
import { readArgument } from './values.ts';

export interface Prefix {
  attributes?: Attribute[];
  modifiers?: string[];
}

/** The attributes and modifiers with which a declaration's `children` start. */
export function readPrefix(children: Node[], text: string): Prefix {
  const attributes: Attribute[] = [];
  const modifiers: string[] = [];
  for (const child of children) {
    const { type } = child;
    if (type === 'modifier') modifiers.push(sourceOf(child, text));
    else if (type === 'attribute_list') attributes.push(...readAttributes(child, text));
    else if (type === 'preproc_if_in_attribute_list') {
      attributes.push(
        ...child.descendantsOfType('attribute_list').flatMap((list) => readAttributes(list, text)),
      );
    } else if (type !== 'comment' && !type.startsWith('preproc')) break;
  }
  return { attributes: unlessEmpty(attributes), modifiers: unlessEmpty(modifiers) };
}

export function readParameters(list: Node | null | undefined, text: string): Parameter[] | undefined {
  const parameters: Parameter[] = [];
  let arrayType: string | undefined;
  for (const child of list?.namedChildren ?? []) {
    const { type } = child;
    if (type === 'parameter') parameters.push(readParameter(child, text));
    else if (type === 'comment' || type === 'attribute_list' || type.startsWith('preproc')) continue;
    // The grammar gives a `params` parameter no node of its own: its type and name come loose.
    else if (arrayType === undefined) arrayType = typeOf(child, text);
    else parameters.push({ name: nameOf(child, text), type: arrayType, modifier: 'params' });
  }
  return unlessEmpty(parameters);
}

export function readParameter(node: Node, text: string): Parameter {
  const name = node.childForFieldName('name') ?? node;
  const type = node.childForFieldName('type');
  const parameter: Parameter = { name: nameOf(name, text), type: type ? typeOf(type, text) : '' };
  if ((type ?? name).startIndex > node.startIndex) {
    const { attributes, modifiers } = readPrefix(node.namedChildren, text);
    parameter.attributes = attributes;
    parameter.modifier = modifiers?.[0];
  }
  const rest = text.slice(name.endIndex, node.endIndex);
  if (rest.includes('=')) parameter.default = rest.slice(rest.indexOf('=') + 1).trim();
  return parameter;
}

export function readTypeParameters(list: Node | null | undefined, text: string): string[] | undefined {
  return unlessEmpty(childrenOf(list).map((child) => nameOf(child.childForFieldName('name') ?? child, text)));
}

function readAttributes(list: Node, text: string): Attribute[] {
  return list.namedChildren
    .filter((child) => child.type === 'attribute')
    .map((attribute) => {
      const [written = attribute, argumentList] = childrenOf(attribute);
      const { name, typeArguments } = genericNameOf(written, text);
      return {
        name: name.replace(/(?<=.)Attribute$/, ''),
        typeArguments,
        arguments: unlessEmpty(childrenOf(argumentList).map((argument) => readArgument(argument, text))),
      };
    });
}
