import type { Argument, Value } from '../../../contract/csharp-outline.ts';
import type { Applied, Symbols } from './symbols.ts';
import type { Member, TypePart } from './types.ts';
import { lastName } from './written-type.ts';

export type Constant = string | number | boolean;

/** Constants that refer to each other in a cycle, or double at each step, run out of these. */
const MAX_STEPS = 200;

/** Follows constants through the repository. Undefined where one is in a package, or is no constant. */
export function evaluate(value: Value | undefined, scope: TypePart, symbols: Symbols): Constant | undefined {
  let steps = MAX_STEPS;
  function follow(next: Value | undefined, from: TypePart): Constant | undefined {
    if (next === null || next === undefined || steps-- < 0) return undefined;
    if (typeof next !== 'object') return next;
    if ('concat' in next) {
      const pieces = next.concat.map((piece) => follow(piece, from));
      if (pieces.includes(undefined)) return undefined;
      return pieces.every((piece) => typeof piece === 'number')
        ? pieces.reduce((a, b) => a + b, 0)
        : pieces.join('');
    }
    if (!('reference' in next)) return undefined;
    if (/^[sS]tring\.Empty$/.test(next.reference)) return '';
    const field = fieldOf(next.reference, from, symbols);
    return field?.owner.symbol?.kind === 'enum'
      ? field.signature.name
      : field && follow(field.signature.constant, field.part);
  }
  return follow(value, scope);
}

/** The value as text. A constant that cannot be followed gives its own name, so `Roles.Admin` is "Admin". */
export function labelOf(value: Value | undefined, scope: TypePart, symbols: Symbols): string | undefined {
  const constant = evaluate(value, scope, symbols);
  if (constant !== undefined) return String(constant);
  if (!value || typeof value !== 'object') return undefined;
  if ('typeOf' in value) return value.typeOf;
  return 'reference' in value ? lastName(value.reference) : undefined;
}

/** The values of an array, or else the value alone. */
export function itemsOf(value: Value | undefined): Value[] {
  if (value === undefined) return [];
  return value && typeof value === 'object' && 'items' in value ? value.items : [value];
}

export function typeNamedBy(value: Value | undefined): string | undefined {
  return value && typeof value === 'object' && 'typeOf' in value ? value.typeOf : undefined;
}

/** The arguments of an attribute, or the members of an object, by name. */
export class Arguments {
  /** `order` names the parameters. An unnamed argument may follow a named one, so its index in the whole list counts. */
  constructor(
    private readonly list: Argument[],
    readonly scope: TypePart,
    private readonly symbols: Symbols,
    private readonly order: readonly string[] = [],
  ) {}

  static of({ attribute, part }: Applied, symbols: Symbols, ...order: string[]): Arguments {
    return new Arguments(attribute.arguments ?? [], part, symbols, order);
  }

  value(name: string): Value | undefined {
    const wanted = name.toLowerCase();
    return this.list.find((argument, index) => (argument.name ?? this.order[index])?.toLowerCase() === wanted)
      ?.value;
  }

  /** The unnamed arguments, with any array among them spread. */
  unnamed(): Value[] {
    return this.list.filter(({ name }) => name === undefined).flatMap(({ value }) => itemsOf(value));
  }

  label(name: string): string | undefined {
    return labelOf(this.value(name), this.scope, this.symbols) || undefined;
  }

  number(name: string): number | undefined {
    const constant = evaluate(this.value(name), this.scope, this.symbols);
    return typeof constant === 'number' ? constant : undefined;
  }

  flag(name: string): boolean | undefined {
    const constant = evaluate(this.value(name), this.scope, this.symbols);
    return typeof constant === 'boolean' ? constant : undefined;
  }
}

function fieldOf(reference: string, scope: TypePart, symbols: Symbols): Member | undefined {
  const name = lastName(reference);
  const holders =
    name === reference ? holdersInScope(scope, symbols) : [reference.slice(0, -name.length - 1)];
  for (const holder of holders) {
    const type = holder === scope.header.name ? symbols.declared(scope) : symbols.type(holder, scope);
    const field = symbols.membersNamed(type, name).find(({ signature }) => signature.kind === 'field');
    if (field) return field;
  }
  return undefined;
}

/** The types whose static members need no qualifier: the enclosing ones, and those of `using static`. */
export function holdersInScope(scope: TypePart, symbols: Symbols): string[] {
  const imported = symbols.names.usings(scope.path).filter((using) => using.static);
  const containers = scope.header.container?.split('.').reverse() ?? [];
  return [scope.header.name, ...containers, ...imported.map(({ target }) => target)];
}

/** What an object initialiser sets. */
export function membersOf(value: Value | undefined): Argument[] {
  return value && typeof value === 'object' && 'members' in value ? value.members : [];
}
