import { calleeOf, is, isBlank } from '../../model/expressions.ts';
import type { SymbolModel } from '../../model/file-model.ts';
import { spelling } from '../../model/symbols.ts';
import type { Member } from '../../resolve/types.ts';
import type { Interpreter } from './interpreter.ts';
import type { Option, Value } from './values.ts';

/** Python checks an annotation only in a model that validates its fields. */
const VALIDATING = /^(?:BaseModel|BaseSettings)$/;
const SCALAR = /^(?:str|int|float|bool|UUID\d?)$/;

/** Adds to a field's value that it is not null, where its declared type is enforced and says so. */
export function asDeclared(value: Value, field: Member, interpreter: Interpreter): Value {
  const { language, owner, symbol } = field;
  if (language === 'kotlin' && symbol.type && !spelling(symbol.type).endsWith('?')) {
    const isGeneric = owner?.symbol?.parts[0]?.symbol.typeParameters?.some(
      ({ name }) => name === symbol.type?.name,
    );
    return isGeneric ? value : present(value);
  }
  if (language === 'python' && isInjected(field, interpreter)) return present(value);
  if (
    language !== 'python' ||
    symbol.kind !== 'field' ||
    !owner ||
    !symbol.type ||
    !SCALAR.test(spelling(symbol.type))
  )
    return value;
  if (!interpreter.program.hierarchy.ancestors(owner).some(({ name }) => VALIDATING.test(name))) return value;
  const written = interpreter.bodies.definition(symbol.id, field.path)?.symbol;
  if (!written || startsAsNone(written)) return value;
  const scalar: Option = { kind: 'scalar', truthy: symbol.type.name.startsWith('UUID') };
  return value.map((each) => (each.kind === 'unknown' ? scalar : each));
}

function present(value: Value): Value {
  return value.map((each) => (each.kind === 'object' && !each.made ? { ...each, present: true } : each));
}

/** As in `mailer: Mailer = Depends(get_mailer)`, whose type is one class. */
function isInjected({ symbol, path }: Member, { bodies }: Interpreter): boolean {
  if (symbol.kind !== 'field' || !symbol.type || !/^[\w.]+$/.test(spelling(symbol.type))) return false;
  const value = bodies.definition(symbol.id, path)?.symbol.value;
  return is(value, 'call') && calleeOf(value)?.name === 'Depends';
}

/** A default is not validated, as in `name: str = None` and `name: str = Field(None)`. */
function startsAsNone({ value }: SymbolModel): boolean {
  return (
    isBlank(value) || (is(value, 'call') && (value.arguments ?? []).some((each) => is(each.value, 'none')))
  );
}
