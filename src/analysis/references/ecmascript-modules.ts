import type { Node } from 'web-tree-sitter';
import { DEFAULT_EXPORT, moduleStep } from '../../contract/references.ts';
import { loadedBy, routeOf, unquoted } from './ecmascript-values.ts';
import type { ModuleReader } from './module-reader.ts';
import { field, partsOf } from './syntax.ts';

const NAMES_IN_PATTERN = ['identifier', 'shorthand_property_identifier_pattern'];

export function readImport(statement: Node, reader: ModuleReader): void {
  const [clause] = partsOf(statement);
  const source = field(statement, 'source') ?? (clause && field(clause, 'source'));
  if (!source) return;
  const bindings = bindingsOf(clause);
  const module = reader.addImport(
    statement,
    unquoted(source),
    bindings.map(({ name, as }) => (name === DEFAULT_EXPORT ? as : (name ?? '*'))),
  );
  for (const { name, as } of bindings)
    reader.bind(as, [reader.fromTop(name === undefined ? module : `${module}.${name}`)]);
}

/** A binding without a `name` is of the whole module. */
function bindingsOf(clause: Node | undefined): { name?: string; as: string }[] {
  if (clause?.type === 'import_require_clause') return [{ as: clause.firstNamedChild?.text ?? '' }];
  return partsOf(clause?.type === 'import_clause' ? clause : undefined).flatMap((part) => {
    if (part.type === 'identifier') return [{ name: DEFAULT_EXPORT, as: part.text }];
    return part.type === 'namespace_import' ? [{ as: part.firstNamedChild?.text ?? '' }] : specifiersOf(part);
  });
}

function specifiersOf(list: Node | undefined): { name: string; as: string }[] {
  return partsOf(list).flatMap((specifier) => {
    const name = field(specifier, 'name');
    return name ? [{ name: unquoted(name), as: unquoted(field(specifier, 'alias') ?? name) }] : [];
  });
}

export function readExport(statement: Node, reader: ModuleReader): void {
  if (reader.scope !== reader.top) return;
  const declaration = field(statement, 'declaration');
  if (declaration) {
    const isDefault = statement.children.some(({ type }) => type === 'default');
    for (const name of namesDeclaredBy(declaration))
      reader.exports.push([isDefault ? DEFAULT_EXPORT : name, name]);
    return;
  }
  const source = field(statement, 'source');
  const clause = partsOf(statement).find(({ type }) => type !== 'decorator');
  const specifiers = specifiersOf(clause?.type === 'export_clause' ? clause : undefined);
  if (source) {
    const module = reader.addImport(
      statement,
      unquoted(source),
      clause?.type === 'export_clause' ? specifiers.map(({ name }) => name) : ['*'],
    );
    for (const { name, as } of specifiers) reader.exports.push([as, `${module}.${name}`]);
    if (clause?.type === 'namespace_export') reader.exports.push([clause.lastNamedChild?.text ?? '', module]);
    else if (clause?.type !== 'export_clause') reader.wildcards.push(unquoted(source));
  } else if (clause?.type === 'export_clause') {
    for (const { name, as } of specifiers) reader.exports.push([as, name]);
  } else if (clause) {
    exportValue(DEFAULT_EXPORT, clause, reader);
  }
}

function namesDeclaredBy(declaration: Node): string[] {
  const name = field(declaration, 'name');
  if (name) return [name.text];
  return partsOf(declaration).flatMap((part) => {
    const target = field(part, 'name');
    return target ? namesIn(target) : [];
  });
}

/** The names that a destructuring pattern binds. */
export function namesIn(pattern: Node): string[] {
  return pattern.childCount === 0
    ? [pattern.text]
    : pattern.descendantsOfType(NAMES_IN_PATTERN).map(({ text }) => text);
}

/** Reads `module.exports = …` and `exports.name = …`, and says whether the assignment was one of them. */
export function readCommonExport(target: string, value: Node, reader: ModuleReader): boolean {
  const name = /^(?:module\.)?exports\.([^.]+)$/.exec(target)?.[1];
  if (name) exportValue(name, value, reader);
  if (target !== 'module.exports') return name !== undefined;
  const passedOn = value.type === 'call_expression' ? loadedBy(value) : undefined;
  if (passedOn !== undefined) {
    reader.wildcards.push(passedOn);
    reader.exports.push([DEFAULT_EXPORT, `${moduleStep(passedOn)}.${DEFAULT_EXPORT}`]);
  } else {
    exportValue(DEFAULT_EXPORT, value, reader);
  }
  return true;
}

function exportValue(name: string, value: Node, reader: ModuleReader): void {
  const named =
    value.type === 'identifier' || value.type === 'member_expression' ? routeOf(value) : undefined;
  // What has no name in the module is known by the way that CommonJS reaches it.
  const ownName = field(value, 'name')?.text;
  const symbol = name === DEFAULT_EXPORT ? (ownName ?? name) : `exports.${name}`;
  reader.exports.push([name, named ?? symbol]);
  if (named) return;
  reader.notes.set(value.id, { name: ownName ?? name, symbol });
  reader.definitions.push({ symbol, value: reader.here(routeOf(value)) });
}
