import type { MemberSignature, Parameter, TypeHeader } from '../../contract/csharp-outline.ts';

/** A member on one line, without its attributes or body. */
export function printMember({ name, kind, type, typeParameters, parameters = [] }: MemberSignature): string {
  const list =
    kind === 'method' || kind === 'constructor' ? `(${parameters.map(printParameter).join(', ')})` : '';
  return (type ? `${type} ` : '') + withTypeParameters(name, typeParameters) + list;
}

export function printHeader({ name, kind, modifiers = [], typeParameters, bases }: TypeHeader): string {
  return (
    [...modifiers, kind, withTypeParameters(name, typeParameters)].join(' ') +
    (bases ? ` : ${bases.join(', ')}` : '')
  );
}

function withTypeParameters(name: string, typeParameters: string[] | undefined): string {
  return typeParameters ? `${name}<${typeParameters.join(', ')}>` : name;
}

function printParameter({ modifier, type, name, default: value }: Parameter): string {
  return [modifier, type, name, value && `= ${value}`].filter(Boolean).join(' ');
}
