import type {
  Call,
  Lambda,
  MemberOutline,
  MemberSignature,
  Place,
  Value,
} from '../../../contract/csharp-outline.ts';
import type { AnalysedFile } from '../../../contract/links.ts';
import { type Doc, docAbove } from '../docs.ts';
import type { Route } from '../fact-keys.ts';
import { Code } from '../symbols/code.ts';
import { Arguments, evaluate } from '../symbols/constants.ts';
import type { Applied, Symbols } from '../symbols/symbols.ts';
import type { Member, Type, TypePart } from '../symbols/types.ts';
import { withoutAsync } from '../words.ts';

/** Stands for every verb, where an action does not restrict them. */
export const ANY_VERB = 'ANY';

/** A controller's action or a minimal API's handler: all that an endpoint's description is made from. */
export interface Action {
  /** The controller, or the class that maps the route. */
  controller: Type;
  name: string;
  style: 'api' | 'mvc' | 'minimal' | 'fast' | 'page' | 'grpc';
  routes: Route[];
  /** Where it is in the controller's file. */
  place: Place & { name: string };
  /** Absent for a handler that is not in the repository. */
  method?: Member;
  /** Nearest first: the method's, and then its class's or its route groups'. */
  attributes: Attributes;
  doc: Doc;
  /** Absent while linking, if the method is in another file. */
  body?: ActionBody;
  /** What a caller must know that the route does not show. */
  note?: string;
}

export interface ActionBody {
  code: Code;
  /** For a lambda, only its own. */
  calls: Call[];
  text: string;
}

/** Attributes, each known by its own name and by those of its base classes. */
export class Attributes {
  readonly #entries: (Applied & { names: string[] })[];

  constructor(
    list: Applied[],
    private readonly symbols: Symbols,
  ) {
    this.#entries = list.map((each) => {
      const { name } = each.attribute;
      const suffixed = symbols.type(`${name}Attribute`, each.part);
      const bases = symbols
        .ancestors(suffixed.symbol ? suffixed : symbols.type(name, each.part))
        .map((base) => base.name.replace(/Attribute$/, ''));
      return { attribute: each.attribute, part: each.part, names: [name, ...bases] };
    });
  }

  /** The first parameter of each is called `Value`. */
  all(pattern: RegExp) {
    return this.#entries
      .filter(({ names }) => names.some((name) => pattern.test(name)))
      .map((entry) => ({
        attribute: entry.attribute,
        part: entry.part,
        names: entry.names,
        arguments: Arguments.of(entry, this.symbols, 'Value'),
      }));
  }

  has(pattern: RegExp): boolean {
    return this.#entries.some(({ names }) => names.some((name) => pattern.test(name)));
  }

  /** The first argument of the nearest that matches. */
  value(pattern: RegExp): string | undefined {
    return this.all(pattern)[0]?.arguments.label('Value');
  }
}

/** All that a method of the open file says of the action that it is. */
export function ownAction(
  file: AnalysedFile,
  part: TypePart,
  signature: MemberOutline,
  symbols: Symbols,
): Omit<Action, 'style' | 'routes' | 'attributes'> {
  const controller = symbols.declared(part);
  const method = { signature, part, owner: controller };
  return {
    controller,
    name: signature.name,
    place: signature,
    method,
    doc: docAbove(file.text, signature.start),
    body: bodyOf(method, symbols),
  };
}

/** What an action is for. A name such as `HandleAsync` or `Index` says nothing, and leaves that to its class's. */
export function purposeOf({ name, controller }: Action): string {
  const own = withoutAsync(name);
  const ofClass = controller.name.replace(/(?<=.)(?:Controller|Endpoint|Model)$/, '');
  if (/^(?:Handle|Execute|Index)$/.test(own)) return ofClass;
  return own.replace(/^On(Get|Post|Put|Delete|Patch|Head)(.*)/, (_, verb: string, handler: string) =>
    handler ? handler : verb + ofClass,
  );
}

/** A member has its code only if its file is open. */
export function isOutline(signature: MemberSignature): signature is MemberOutline {
  return 'start' in signature;
}

export function bodyOf(
  { signature, part, owner }: Member,
  symbols: Symbols,
  lambda?: Lambda,
): ActionBody | undefined {
  if (!isOutline(signature)) return undefined;
  const { start, end } = lambda ?? signature;
  return {
    code: new Code(symbols, part, signature, owner),
    calls: signature.calls?.filter(({ at }) => start <= at && at < end) ?? [],
    text: symbols.open(part.path)?.text.slice(start, end) ?? '',
  };
}

/** A route template. A constant that is not in the repository is shown as `<Its.Name>`. */
export function templateOf(value: Value, scope: TypePart, symbols: Symbols): string {
  const constant = evaluate(value, scope, symbols);
  if (constant !== undefined) return String(constant);
  if (value && typeof value === 'object' && 'concat' in value)
    return value.concat.map((piece) => templateOf(piece, scope, symbols)).join('');
  return `<${value && typeof value === 'object' && 'reference' in value ? value.reference : 'computed'}>`;
}

export function joinTemplates(...templates: string[]): string {
  return templates
    .map((template) => template.replace(/^~?\/|\/$/g, ''))
    .filter(Boolean)
    .join('/');
}
