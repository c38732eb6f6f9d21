import { posix } from 'node:path';
import type {
  CSharpOutline,
  MemberOutline,
  MemberSignature,
  TypeHeader,
  TypeOutline,
} from '../../contract/csharp-outline.ts';
import type { AnalysedFile, Fact } from '../../contract/links.ts';
import { endpointFacts } from './endpoints/facts.ts';
import { protoFacts } from './endpoints/grpc.ts';
import { pageFacts } from './endpoints/razor-pages.ts';
import { fact, typeNameOf } from './fact-keys.ts';
import { wiringFacts } from './wiring.ts';
import { genericNameOf } from './symbols/names.ts';
import { foldersAbove, projectFacts } from './symbols/projects.ts';
import { has, isVisible } from './symbols/types.ts';
import { simpleName } from './symbols/written-type.ts';

/** What a `.cs`, `.csproj`, `.resx`, `.cshtml` or `.proto` file tells the others. Any other file has nothing to tell. */
export function csharpFacts({ path, text, analysis }: AnalysedFile): Fact[] {
  if (analysis.csharp) return outlineFacts(path, analysis.csharp);
  if (analysis.resources) return resourceFacts(path, analysis.resources);
  if (path.endsWith('.cshtml')) return pageFacts(path, text);
  if (path.endsWith('.proto')) return protoFacts(text);
  return /\.csproj$/i.test(path) ? projectFacts(path, text) : [];
}

function outlineFacts(path: string, outline: CSharpOutline): Fact[] {
  const own = outline.usings.filter((using) => !using.global);
  const global = outline.usings.filter((using) => using.global);
  return [
    ...(own.length > 0 ? [fact('usings', path, own)] : []),
    ...(global.length > 0 ? foldersAbove(path).map((folder) => fact('globalUsings', folder, global)) : []),
    ...outline.types.flatMap((type) => [...typeFacts(type), ...wiringFacts(type), ...endpointFacts(type)]),
  ];
}

function typeFacts(type: TypeOutline): Fact[] {
  const name = typeNameOf(type);
  const header: TypeHeader = {
    ...name,
    modifiers: type.modifiers,
    bases: type.bases,
    attributes: type.attributes,
  };
  // A private constant may be part of a public one.
  const members = type.members.filter(
    (member) => isVisible(member) || has(type, 'partial') || has(member, 'const') || member.primary,
  );
  const extensions = members.filter(({ parameters }) => parameters?.[0]?.modifier === 'this');
  return [
    fact('type', type.name, header),
    ...(members.length > 0 ? [fact('members', genericNameOf(type), members.map(signatureOf))] : []),
    ...[...new Set(type.bases?.map(simpleName))].map((base) => fact('subtype', base, name)),
    ...[...new Set(extensions.map((method) => method.name))].map((method) => fact('extension', method, name)),
  ];
}

function signatureOf(member: MemberOutline): MemberSignature {
  const { name, kind, type, typeParameters, parameters, attributes, primary, constant } = member;
  const modifiers = member.modifiers?.filter((modifier) => modifier !== 'async');
  return { name, kind, type, modifiers, typeParameters, parameters, attributes, primary, constant };
}

/** Translations, such as `Labels.de.resx`, are left out: descriptions use the neutral language. */
function resourceFacts(path: string, resources: Record<string, string>): Fact[] {
  const library = posix.parse(path).name;
  if (/\.[a-z]{2,3}(?:-\w+){0,2}$/.test(library)) return [];
  return Object.entries(resources).map(([key, text]) => fact('resource', `${library}/${key}`, text));
}
