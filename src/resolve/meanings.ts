import { isFunction, isType } from '../model/symbols.ts';
import { isKnown, type Local, type Meaning, UNKNOWN } from './types.ts';

/** What a variable keeps of a value. A copy of a field is not the field, but a function is still that function. */
export function held(meaning: Meaning): Meaning {
  const symbol = meaning.members?.[0]?.symbol;
  const isSame = symbol && (isFunction(symbol) || isType(symbol));
  const { type, isType: namesType, module, origin, external, guess } = meaning;
  return {
    members: isSame ? meaning.members : undefined,
    type,
    isType: namesType,
    module,
    origin,
    external,
    guess,
  };
}

/** What the name of a variable means. A spread would give each a shape of its own, which slows every reader. */
export function ofVariable(meaning: Meaning, local: Local | undefined): Meaning {
  const { members, alternatives, overloads, type, isType, module, origin, external, guess } = meaning;
  return { members, alternatives, overloads, type, isType, module, origin, external, guess, local };
}

/** The most telling of the values that an expression may have. */
export function firstKnown(meanings: Meaning[]): Meaning {
  return (
    meanings.find(({ type }) => type?.symbol) ??
    meanings.find(({ type, members }) => isKnown(type) || members) ??
    UNKNOWN
  );
}
