import type { Node } from 'web-tree-sitter';
import type { Body, Call, CallArgument, Local, Operand } from '../../contract/csharp-outline.ts';
import { readParameter, readParameters, readPrefix } from './signatures.ts';
import { childrenOf, genericNameOf, MAX_DEPTH, nameOf, typeOf, unlessEmpty } from './syntax.ts';
import { readArgument } from './values.ts';

const WANTED = [
  'invocation_expression',
  'object_creation_expression',
  'variable_declaration',
  'foreach_statement',
  'from_clause',
  'declaration_pattern',
  'declaration_expression',
  'parameter',
];

/** The calls whose arguments linking reads. Reading those of every call would double an outline's cost. */
const CALLS_WITH_ARGUMENTS = new RegExp(
  [
    '^Map',
    '^(With(Name|Summary|Description|Tags)|Require(Authorization|Scope)|Produces\\w*|Accepts|HasApiVersion)$',
    '^(Try)?Add(Keyed)?(Transient|Scoped|Singleton)$',
    '^(Send|Publish|Dispatch|Raise|Invoke(?=Async))\\w*$|Event(Async)?$',
    '^(Authorize|AllowAnonymousTo)(Area)?(Page|Folder)$|^(Roles|Policies|Permissions)$',
    '^(StatusCode|Problem|ToTable|GetCollection|GetContainer)$',
  ].join('|'),
);

/** The same for those with which a class of FastEndpoints sets itself up. With a receiver, they are too common. */
const OWN_CALLS_WITH_ARGUMENTS = /^(?:Get|Post|Put|Patch|Delete|Head|Verbs|Routes|Version|Tags|Configure)$/;

/** Most callees are a plain path, which is read from the text without visiting its nodes. */
const PLAIN_PATH = /^[A-Za-z_][\w.]*$/;

/** The calls and variables under `nodes`. */
export function readBody(nodes: Node[], text: string): Body {
  const calls: Call[] = [];
  const locals: Local[] = [];
  for (const node of nodes.flatMap((root) => root.descendantsOfType(WANTED))) {
    const { type } = node;
    if (type === 'invocation_expression' || type === 'object_creation_expression') {
      const call = type === 'invocation_expression' ? readCall(node, text) : readCreation(node, text);
      if (call) calls.push(call);
    } else {
      locals.push(...readLocals(node, type, text).filter((local) => local.type ?? local.value));
    }
  }
  return { calls: unlessEmpty(calls.sort((a, b) => a.at - b.at)), locals: unlessEmpty(locals) };
}

function readCall(node: Node, text: string): Call | undefined {
  const list = node.lastChild;
  const call: Call | undefined = list ? readCallee(node, list, text) : undefined;
  if (!list || !call || call.name === 'nameof') return undefined;
  call.arity = arityOf(list, text);
  const isOwn = (call.receiver ?? 'this') === 'this';
  if (
    call.arity > 0 &&
    (CALLS_WITH_ARGUMENTS.test(call.name) || (isOwn && OWN_CALLS_WITH_ARGUMENTS.test(call.name)))
  ) {
    call.arguments = childrenOf(list).map((argument) => readCallArgument(argument, text));
  }
  return call;
}

function readCallee(node: Node, list: Node, text: string): Call | undefined {
  const at = list.startIndex;
  const written = text.slice(node.startIndex, at);
  if (PLAIN_PATH.test(written)) {
    const dot = written.lastIndexOf('.');
    return {
      name: written.slice(dot + 1),
      at,
      arity: 0,
      receiver: dot < 0 ? undefined : written.slice(0, dot),
    };
  }
  const callee = node.firstChild;
  switch (callee?.type) {
    case 'identifier':
    case 'generic_name':
      return { ...genericNameOf(callee, text), at, arity: 0 };
    case 'member_access_expression':
    case 'conditional_access_expression': {
      const { name, typeArguments } = genericNameOf(callee.lastChild ?? callee, text);
      return { name, at, arity: 0, receiver: operandOf(callee.firstChild, text), typeArguments };
    }
    default:
      return undefined;
  }
}

function readCreation(node: Node, text: string): Call | undefined {
  const type = node.childForFieldName('type');
  const list = node.childForFieldName('arguments');
  if (!type) return undefined;
  return { name: typeOf(type, text), at: type.endIndex, arity: list ? arityOf(list, text) : 0, new: true };
}

function arityOf(list: Node, text: string): number {
  if (text[list.startIndex + 1] === ')') return 0;
  const mayHoldComments = text.slice(list.startIndex, list.endIndex).includes('/');
  return mayHoldComments ? childrenOf(list).length : list.namedChildCount;
}

function readCallArgument(node: Node, text: string): CallArgument {
  const argument: CallArgument = readArgument(node, text);
  const expression = node.lastNamedChild;
  if (expression?.type === 'lambda_expression') {
    const type = expression.childForFieldName('type');
    argument.lambda = {
      start: expression.startIndex,
      end: expression.endIndex,
      line: expression.startPosition.row + 1,
      type: type ? typeOf(type, text) : undefined,
      parameters: readParameters(expression.childForFieldName('parameters'), text),
      attributes: readPrefix(expression.namedChildren, text).attributes,
    };
  } else {
    argument.operand = known(operandOf(expression, text));
  }
  return argument;
}

function readLocals(node: Node, kind: string, text: string): Local[] {
  const at = node.startIndex;
  if (kind === 'parameter') {
    const { name, type } = readParameter(node, text);
    return type ? [{ name, at, type }] : [];
  }
  const typeNode = node.childForFieldName('type');
  const written = typeNode ? typeOf(typeNode, text) : 'var';
  const type = written === 'var' ? undefined : written;
  if (kind === 'variable_declaration') {
    return node.namedChildren.slice(1).map((declarator) => {
      const name = declarator.firstChild ?? declarator;
      const value = declarator.childCount > 2 ? declarator.lastChild : null;
      return {
        name: nameOf(name, text),
        at,
        type: type ?? castTypeOf(value, text),
        value: known(operandOf(value, text)),
      };
    });
  }
  const name = node.childForFieldName(kind === 'foreach_statement' ? 'left' : 'name');
  if (!name) return [];
  if (kind.startsWith('declaration')) return [{ name: nameOf(name, text), at, type }];
  const source = operandOf(node.childForFieldName('right') ?? node.lastChild, text);
  return [{ name: nameOf(name, text), at, type, value: known(`${source}.[]`) }];
}

function castTypeOf(value: Node | null, text: string): string | undefined {
  const kind = value?.type;
  if (kind !== 'cast_expression' && kind !== 'as_expression') return undefined;
  const type = value?.childForFieldName(kind === 'cast_expression' ? 'type' : 'right');
  return type ? typeOf(type, text) : undefined;
}

function operandOf(node: Node | null, text: string, depth = 0): Operand {
  if (!node || depth > MAX_DEPTH) return '?';
  const inner = (child: Node | null) => operandOf(child, text, depth + 1);
  switch (node.type) {
    case 'identifier':
    case 'this':
    case 'base':
    case 'predefined_type':
      return nameOf(node, text);
    case 'invocation_expression':
      return `#${node.lastChild?.startIndex ?? 0}`;
    case 'object_creation_expression':
      return `#${node.childForFieldName('type')?.endIndex ?? 0}`;
    case 'member_access_expression':
    case 'conditional_access_expression': {
      const step = node.lastChild ?? node;
      const name = step.type === 'element_binding_expression' ? '[]' : genericNameOf(step, text).name;
      return `${inner(node.firstChild)}.${name}`;
    }
    case 'element_access_expression':
      return `${inner(node.firstChild)}.[]`;
    case 'await_expression':
    case 'cast_expression':
    case 'parenthesized_expression':
      return inner(node.lastNamedChild);
    case 'postfix_unary_expression':
    case 'as_expression':
    case 'with_expression':
      return inner(node.firstChild);
    case 'binary_expression':
      return node.childForFieldName('operator')?.type === '??' ? inner(node.firstChild) : '?';
    default:
      return '?';
  }
}

function known(operand: Operand): Operand | undefined {
  return operand.startsWith('?') ? undefined : operand;
}
