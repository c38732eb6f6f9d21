import type { Node } from 'web-tree-sitter';
import { type CodeReferences, moduleStep, type Route, STEP } from '../../contract/references.ts';
import { ModuleReader, type Visitors } from './module-reader.ts';
import { operandOf, operandsOf, parametersOf, routeOf } from './python-values.ts';
import { settle } from './settle.ts';
import { dottedName, field, instanceOf, type ParsedCode, partsOf, then, typeText } from './syntax.ts';

const VISITORS: Visitors = {
  import_statement: readImport,
  import_from_statement: readImportFrom,
  decorated_definition: readDecorators,
  function_definition: readFunction,
  class_definition: readClass,
  assignment: readAssignment,
  lambda: (node, reader) => reader.enterFunction(node, parametersOf(node)),
  for_statement: (node, reader) => bindUnknown(field(node, 'left'), reader),
  for_in_clause: (node, reader) => bindUnknown(field(node, 'left'), reader),
  as_pattern: (node, reader) => bindUnknown(field(node, 'alias'), reader),
  named_expression: (node, reader) => bindUnknown(field(node, 'name'), reader),
  call: readCall,
  return_statement: (node, reader) => reader.addResult(() => operandOf(partsOf(node)[0])),
};

export function readPython(code: ParsedCode): CodeReferences {
  const reader = new ModuleReader(code);
  reader.walk(VISITORS);
  return settle(reader, 'python');
}

function readImport(statement: Node, reader: ModuleReader): void {
  for (const { name, alias } of importedBy(statement)) {
    const module = reader.addImport(statement, name);
    // `import a.b` binds `a`.
    const [top = name] = name.split('.');
    reader.bind(alias ?? top, [reader.fromTop(alias ? module : moduleStep(top))]);
  }
}

function readImportFrom(statement: Node, reader: ModuleReader): void {
  const specifier = field(statement, 'module_name')?.text ?? '';
  const imported = importedBy(statement);
  const isWildcard = statement.lastNamedChild?.type === 'wildcard_import';
  if (isWildcard) reader.wildcards.push(specifier);
  const module = reader.addImport(
    statement,
    specifier,
    isWildcard ? ['*'] : imported.map(({ name }) => name),
  );
  for (const { name, alias } of imported) reader.bind(alias ?? name, [reader.fromTop(`${module}.${name}`)]);
}

function importedBy(statement: Node): { name: string; alias: string | undefined }[] {
  return statement
    .childrenForFieldName('name')
    .map((node) => ({ name: (field(node, 'name') ?? node).text, alias: field(node, 'alias')?.text }));
}

function readDecorators(node: Node, reader: ModuleReader): void {
  const parts = partsOf(node);
  const definition = parts.pop();
  const decorators = parts.flatMap((decorator) => dottedName(decorator.firstNamedChild ?? decorator) ?? []);
  if (definition) reader.notes.set(definition.id, { decorators });
}

function readFunction(node: Node, reader: ModuleReader): void {
  const name = field(node, 'name')?.text ?? '';
  const decorators = reader.notes.get(node.id)?.decorators ?? [];
  const isMethod = reader.scope.kind === 'members' && !decorators.includes('staticmethod');
  const owner = reader.scope.prefix?.slice(0, -1);
  const parameters = parametersOf(node);
  const receiver = isMethod && !parameters[0]?.notPositional ? parameters.shift() : undefined;
  const returns = typeText(field(node, 'return_type')?.text);
  reader.enterFunction(node, parameters, {
    name,
    symbol: reader.declareName(name),
    returns,
    gives: instanceOf(returns && /^["']?(?:\w+\.)?Self["']?$/.test(returns) ? owner : returns),
    ...(decorators.some((decorator) => decorator.endsWith('property')) && { getter: true }),
  });
  if (!receiver) return;
  reader.bindReceiver(receiver.name, decorators.includes('classmethod') ? owner : then(owner, STEP.instance));
  reader.bindReceiver('super', then(owner, STEP.base));
}

function readClass(node: Node, reader: ModuleReader): void {
  const symbol = reader.declareName(field(node, 'name')?.text ?? '');
  if (symbol)
    reader.definitions.push({
      symbol,
      bases: partsOf(field(node, 'superclasses')).map((base) => reader.here(baseOf(base))),
    });
  reader.enter(node, 'members', symbol);
}

function baseOf(base: Node): Route | undefined {
  return routeOf(base.type === 'subscript' ? field(base, 'value') : base);
}

function readAssignment(node: Node, reader: ModuleReader): void {
  const [left, right] = [field(node, 'left'), field(node, 'right')];
  const target = left && dottedName(left);

  const type = typeText(field(node, 'type')?.text);
  const assigned = !right || right.type === 'none' ? [] : [reader.here(routeOf(right))];
  const declared = reader.here(instanceOf(type));
  const [first, member, deeper] = target?.split('.') ?? [];
  if (first === undefined) bindUnknown(left, reader);
  else if (member === undefined) reader.bind(first, assigned, type);
  else if (deeper === undefined && (declared || assigned.length > 0))
    reader.assignField(first, member, declared ?? assigned[0]);
}

function readCall(node: Node, reader: ModuleReader): void {
  const callee = routeOf(field(node, 'function'));
  if (callee !== 'super') reader.addCall(node, callee, () => operandsOf(node));
}

function bindUnknown(target: Node | undefined, reader: ModuleReader): void {
  if (!target || target.type === 'subscript' || target.type === 'attribute') return;
  for (const { text } of target.descendantsOfType('identifier')) reader.bind(text, [undefined]);
}
