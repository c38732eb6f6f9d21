import { memo } from '../../model/collections.ts';
import { calleeOf, is, partsOf } from '../../model/expressions.ts';
import type { Call, Expression } from '../../model/file-model.ts';
import { codeOf } from '../../model/symbols.ts';
import type { Local } from '../../resolve/types.ts';
import type { Activation } from './activation.ts';
import { parameterOf } from './arguments.ts';
import type { Body } from './bodies.ts';
import type { Interpreter } from './interpreter.ts';
import { isCopy } from './library.ts';
import type { Construction } from './values.ts';

/** An object that goes through more variables and parameters than this is taken to be changed. */
const MAX_VARIABLES = 12;

const parentsByBody = new WeakMap<Body, Map<Expression, Expression>>();

/**
 * Whether a field of a new object keeps its first value. It does if the object only goes through variables and
 * into functions that can be read, and none of those assigns to the field or calls a method of the object.
 */
export function isUntouched({ site }: Construction, field: string, interpreter: Interpreter): boolean {
  const maker = interpreter.activation(site.symbol, site.path, site.inputs);
  const seen = new Set<Local['declared']>();

  function isSafe(use: Expression, frame: Activation): boolean {
    const parents = parentsIn(frame.body);
    const parent = parents.get(use);
    if (parent === undefined) return false;
    if (is(parent, 'group') || is(parent, 'branch'))
      return !(is(parent, 'group') && parent.yields && parent.parts.at(-1) === use) || isSafe(parent, frame);
    if (is(parent, 'variable')) return isSafeIn(parent, frame);
    if (is(parent, 'call')) return isSafeAsArgument(use, parent, frame);
    if (is(parent, 'assign')) {
      if (parent.target === use) return true;
      const { local } = frame.meaningOf(parent.target);
      return local !== undefined && isSafeIn(local.declared, frame);
    }
    if (!is(parent, 'name')) return false;
    const outer = parents.get(parent);
    if (is(outer, 'call') && outer.callee === parent) return isCopy(outer, frame) && isSafe(outer, frame);
    // A field that stands alone, or beside others, may be the target of `+=` or of several assignments at once.
    return (
      parent.name !== field ||
      !(
        (is(outer, 'assign') && outer.target === parent) ||
        is(outer, 'list') ||
        frame.body.changed.has(field)
      )
    );
  }

  function isSafeIn(variable: Local['declared'], frame: Activation): boolean {
    if (seen.has(variable)) return true;
    if (seen.add(variable).size > MAX_VARIABLES) return false;
    return [...parentsIn(frame.body).keys()].every(
      (each) =>
        !is(each, 'name') || frame.meaningOf(each).local?.declared !== variable || isSafe(each, frame),
    );
  }

  function isSafeAsArgument(argument: Expression, call: Call, frame: Activation): boolean {
    const { method, callee } = frame.body.resolved.calls.get(call) ?? {};
    const name = calleeOf(call);
    if (!method || !name || callee?.guess || callee?.isType || callee?.alternatives?.length) return false;
    return frame.receiverOf(name).every((self) => {
      const target = interpreter.memberOf(self, name.name, method);
      const next =
        target && interpreter.activation(target.symbol.id, target.path, frame.inputsOf(call, [self]));
      const parameter = next && parameterOf(argument, call, next);
      return (
        parameter !== undefined &&
        parameter.modifier !== 'rest' &&
        next !== undefined &&
        isSafeIn(parameter, next)
      );
    });
  }

  // A value that a field starts with outlives the trace.
  return maker?.body.definition.symbol.value === undefined && maker !== undefined && isSafe(site.call, maker);
}

function parentsIn(body: Body): Map<Expression, Expression> {
  return memo(parentsByBody, body, () => {
    const parents = new Map<Expression, Expression>();
    const visit = (parent: Expression) => {
      for (const part of is(parent, 'nested') ? codeOf(parent.symbol) : partsOf(parent)) {
        if (typeof part !== 'object' || part === null) continue;
        parents.set(part, is(parent, 'nested') ? { kind: 'group', parts: [] } : parent);
        visit(part);
      }
    };
    visit({ kind: 'group', parts: codeOf(body.definition.symbol) });
    return parents;
  });
}
