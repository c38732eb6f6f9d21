import type { DeclarationPattern } from '../../contract/packs/patterns.ts';
import type { Pack } from '../../contract/packs/pack.ts';
import { uniqueBy } from '../../model/collections.ts';
import type { Annotation } from '../../model/file-model.ts';
import { has, isFunction, isType } from '../../model/symbols.ts';
import { isAbstract } from '../../resolve/facts.ts';
import type { Definition, Member, Type } from '../../resolve/types.ts';
import type { Linking } from '../linking.ts';
import { isImported } from '../packs/index.ts';
import { matchDeclaration, matches } from '../packs/patterns.ts';

/** A function that a framework runs, because of an annotation or a base type. */
export interface Hosted<Rule> {
  rule: Rule;
  /** It may be inherited from another file. */
  handler: Member;
  /** What the rule matched in this file. */
  declaration: Definition;
  annotation?: Annotation | undefined;
  base?: Type | undefined;
}

/** The functions that rules select: each declaration itself, or with `method`, those methods of its class. */
export function hostedIn<Rule extends DeclarationPattern & { method?: string | undefined }>(
  { resolved, packs }: Linking,
  rulesOf: (pack: Pack) => Rule[] | undefined,
): Hosted<Rule>[] {
  const { program, model } = resolved;
  const rules = packs.flatMap((pack) =>
    (rulesOf(pack) ?? []).filter((rule) => !rule.annotation || isImported(pack, model)),
  );
  const found: Hosted<Rule>[] = [];
  for (const declaration of resolved.definitions.values()) {
    const { symbol } = declaration;
    if (!symbol.annotations && !symbol.bases) continue;
    for (const rule of rules) {
      const { method, base: wanted } = rule;
      const isSort =
        method === undefined
          ? isFunction(symbol)
          : isType(symbol) && symbol.kind !== 'interface' && !has(symbol, 'abstract');
      const match = isSort ? matchDeclaration(rule, declaration, resolved) : undefined;
      if (!match) continue;
      if (method === undefined) {
        found.push({ rule, declaration, handler: declaration, ...match });
        continue;
      }
      const type = program.declared(declaration);
      const methods = program.hierarchy
        .lineage(type)
        .flatMap((owner) => program.hierarchy.members(owner))
        .filter((member) => isFunction(member.symbol) && isSelected(method, member) && !isAbstract(member));
      const nearest = uniqueBy(
        methods,
        (member) =>
          `${member.symbol.name} ${JSON.stringify(program.values.signature(member).arguments[0], ['name', 'arguments'])}`,
      );
      const bases =
        wanted === undefined
          ? [undefined]
          : program.hierarchy.ancestors(type).filter(({ name }) => matches(wanted, name));
      for (const base of bases)
        for (const handler of nearest) found.push({ rule, declaration, handler, ...match, base });
    }
  }
  return found;
}

function isSelected(pattern: string, { symbol: { name, annotations = [] } }: Member): boolean {
  return matches(pattern, name) || annotations.some((each) => matches(pattern, `@${each.name}`));
}
