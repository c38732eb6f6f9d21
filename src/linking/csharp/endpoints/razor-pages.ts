import type { MemberOutline, TypeOutline } from '../../../contract/csharp-outline.ts';
import type { AnalysedFile, Fact } from '../../../contract/links.ts';
import { fact, findFacts, typeNameOf } from '../fact-keys.ts';
import { type Applied, applied, type Symbols } from '../symbols/symbols.ts';
import { has } from '../symbols/types.ts';
import { withoutAsync } from '../words.ts';
import { type Action, Attributes, joinTemplates, ownAction, templateOf } from './action.ts';

const HANDLER = /^On(Get|Post|Put|Delete|Patch|Head)(\p{Lu}\w*)?$/u;
const PAGE_DIRECTIVE = /^[ \t]*@page\b(?:[ \t]+"([^"\n]*)")?/m;
const PAGE_PATH = /(?:^|\/)(?:Areas\/([^/]+)\/)?Pages\/(.+)\.cshtml\.cs$/;
const ACCESS_CONVENTION = /^(Authorize|AllowAnonymous)(?:To)?(Area)?(Page|Folder)$/;
const HANDLER_PLACEHOLDER = /\{handler\??\}/;

/** The methods that would handle requests, if the class were a page's model. */
export function pageMethods(type: TypeOutline): MemberOutline[] {
  if (!type.bases || has(type, 'abstract')) return [];
  return type.members.filter(
    (member) => member.kind === 'method' && HANDLER.test(withoutAsync(member.name)) && has(member, 'public'),
  );
}

/** The handlers of a Razor Page, whose route is its place under `Pages` and its `@page` directive. */
export function pageActions(file: AnalysedFile, header: TypeOutline, symbols: Symbols): Action[] {
  const [, area = '', page] = (file.path.endsWith('.cshtml.cs') && PAGE_PATH.exec(file.path)) || [];
  const methods = page === undefined ? [] : pageMethods(header);
  if (page === undefined || methods.length === 0) return [];
  const [directive] = findFacts(symbols.facts, 'page', file.path.slice(0, -'.cs'.length));
  if (!directive) return [];

  const part = { path: file.path, header };
  const places = /^~?\//.test(directive.value) ? [''] : new Set([page.replace(/(?:^|\/)Index$/, ''), page]);
  const templates = [...places].map((place) =>
    joinTemplates(/^~?\//.test(directive.value) ? '' : area, place, directive.value),
  );
  const attributes = new Attributes(
    [
      ...symbols.lineage(symbols.declared(part)).flatMap((level) => symbols.attributes(level)),
      ...accessOf(area, page, file.path, symbols),
    ],
    symbols,
  );
  return methods.map((method) => {
    const [, verb = '', handler = ''] = HANDLER.exec(withoutAsync(method.name)) ?? [];
    return {
      ...ownAction(file, part, method, symbols),
      style: 'page',
      routes: templates.map((template) => ({
        template: joinTemplates(template.replace(HANDLER_PLACEHOLDER, handler)),
        verbs: [verb.toUpperCase()],
      })),
      attributes,
      note:
        handler && !HANDLER_PLACEHOLDER.test(directive.value) ? `Chosen by ?handler=${handler}.` : undefined,
    };
  });
}

/** The template of a `.cshtml` file that is a page. */
export function pageFacts(path: string, text: string): Fact[] {
  const directive = PAGE_DIRECTIVE.exec(text);
  return directive ? [fact('page', path, directive[1] ?? '')] : [];
}

/** Calls such as `Conventions.AuthorizeFolder("/Admin")`. */
export function pageAccessFacts(type: TypeOutline, { calls = [] }: MemberOutline): Fact[] {
  return calls.flatMap(({ name, arguments: list }) =>
    list && ACCESS_CONVENTION.test(name)
      ? [fact('pageAccess', '', { by: typeNameOf(type), name, values: list.map(({ value }) => value) })]
      : [],
  );
}

/** The conventions that cover a page, as the attributes that they equal. */
function accessOf(area: string, page: string, path: string, symbols: Symbols): Applied[] {
  const { projects } = symbols.names;
  return findFacts(symbols.facts, 'pageAccess', '').flatMap((found) => {
    if (!projects.visibleFrom(found.path).has(projects.of(path))) return [];
    const scope = { path: found.path, header: found.value.by };
    const [, name = '', inArea, unit] = ACCESS_CONVENTION.exec(found.value.name) ?? [];
    const [givenArea = '', target = '', policy] = inArea ? found.value.values : ['', ...found.value.values];
    const place = joinTemplates(templateOf(target, scope, symbols));
    const covers = unit === 'Page' ? page === place : place === '' || page.startsWith(`${place}/`);
    if (!covers || templateOf(givenArea, scope, symbols) !== area) return [];
    return applied({ attributes: [{ name, arguments: policy ? [{ value: policy }] : [] }] }, scope);
  });
}
