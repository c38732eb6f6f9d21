import { posix } from 'node:path';
import type { Declaration } from '../../contract/analysis.ts';
import type { AnalysedFile, Fact, Facts } from '../../contract/links.ts';
import { finder } from '../meta/chunk-meta.ts';
import {
  ANGULAR,
  type ComponentType,
  JSX,
  type MarkupRule,
  SINGLE_FILE,
  TYPE_BY_FOLDER,
} from './component-rules.ts';

export interface Component {
  name: string;
  type: ComponentType;
  framework: string;
  /** Absent where the whole file is the component. */
  declaration?: Declaration;
}

const templateKey = (path: string) => `template:${path}`;

/** An HTML file tells the Angular component whose template it is whether it renders other components. */
export function templateFacts({ path, text }: AnalysedFile): Fact[] {
  return path.endsWith('.html') ? [{ key: templateKey(path), value: typeOf(tagsIn(text), ANGULAR) }] : [];
}

/** The UI components that a file declares. One that renders another is a composite. */
export function componentsIn(file: AnalysedFile, facts: Facts): Component[] {
  const rule = SINGLE_FILE.get(posix.extname(file.path).toLowerCase());
  const found = rule ? wholeFile(file, rule) : [...angularComponents(file, facts), ...jsxComponents(file)];
  if (found.length === 0) return found;
  const byFolder = file.path
    .toLowerCase()
    .split('/')
    .flatMap((folder) => TYPE_BY_FOLDER.get(folder) ?? [])
    .at(-1);
  return found.map((component) => ({ ...component, type: byFolder ?? component.type }));
}

function wholeFile({ path, text, analysis }: AnalysedFile, rule: MarkupRule): Component[] {
  const { name: stem, dir } = posix.parse(path);
  if (stem === '_Imports') return [];
  const code = analysis.segments
    .filter(({ effective }) => effective.LanguageId !== 'html')
    .map(({ segment }) => segment);
  const markup = [0, ...code.map(({ End }) => End)]
    .map((start, index) => text.slice(start, code[index]?.Start))
    .join('\n');
  const declared =
    /(?:export default|defineComponent\(|defineOptions\()\s*\{\s*name:\s*['"]([\w-]+)['"]/.exec(text)?.[1];
  const name = pascalCase(
    declared ??
      (/^(?:index|\+\w+)$/.test(stem) ? `${posix.basename(dir)} ${stem === 'index' ? '' : stem}` : stem),
  );
  return [{ name: name || 'Index', type: typeOf(tagsIn(markup), rule), framework: rule.framework }];
}

function angularComponents({ path, text, analysis }: AnalysedFile, facts: Facts): Component[] {
  const decorated = analysis.declarations.filter(({ decorators }) => decorators?.includes('Component'));
  if (decorated.length === 0 || !/['"]@angular\//.test(text)) return [];
  return decorated.map((declaration) => {
    const source = text.slice(declaration.start, declaration.end);
    const options = source.slice(
      source.indexOf('@Component'),
      source.lastIndexOf(`class ${declaration.name}`),
    );
    const url = /\btemplateUrl:\s*['"`]([^'"`\n]+)/.exec(options)?.[1];
    const external = url && facts.find(templateKey(posix.join(posix.dirname(path), url)))[0];
    const type = external ? (external.value as ComponentType) : typeOf(tagsIn(options), ANGULAR);
    return { name: declaration.name, type, framework: ANGULAR.framework, declaration };
  });
}

function jsxComponents({
  path,
  text,
  analysis: { references = [], declarations },
}: AnalysedFile): Component[] {
  const elements = references.flatMap(({ module }) => module?.elements ?? []);
  if (elements.length === 0) return [];
  const tagsWithin = finder(elements.map(({ at, tag }) => [at, tag]));
  const framework = /from ['"](preact|solid|vue)(?:-js)?['"/]/.exec(text)?.[1] ?? JSX.framework;
  const found: Component[] = [];
  for (const declaration of declarations) {
    const name = declaration.name === 'default' ? pascalCase(posix.parse(path).name) : declaration.name;
    const isInner = declaration.start < (found.at(-1)?.declaration?.end ?? 0);
    // A name in capitals is a constant, such as a table of routes.
    if (
      isInner ||
      !/^[A-Z](?![A-Z\d_]{2,}$)/.test(name) ||
      ['Namespace', 'Module', 'Heading'].includes(declaration.symbolType)
    )
      continue;
    const tags = tagsWithin(declaration);
    if (tags.length > 0)
      found.push({
        name,
        type: typeOf(
          tags.filter((tag) => tag !== name),
          JSX,
        ),
        framework,
        declaration,
      });
  }
  return found;
}

function tagsIn(markup: string): string[] {
  const visible = markup
    .split('<!--')
    .map((part, index) => (index === 0 ? part : part.slice(part.indexOf('-->') + 1)))
    .join('');
  // A bracket straight after a name opens type arguments, as in List<Item>.
  return Array.from(
    visible.matchAll(/(?<!\w)<([A-Za-z][\w.:-]*)|<([a-z][\w-]*)/g),
    ([, apart, joined]) => apart ?? joined ?? '',
  );
}

function typeOf(tags: string[], { component, builtIn }: MarkupRule): ComponentType {
  const own = tags.filter(
    (tag) => tag && !builtIn.test(tag) && !['script', 'style', 'template'].includes(tag),
  );
  if (own.length === 0) return 'other';
  return own.some((tag) => component.test(tag)) ? 'composite' : 'primitive';
}

function pascalCase(name: string): string {
  return name
    .split(/[^\p{L}\p{N}]+/u)
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
    .join('');
}
