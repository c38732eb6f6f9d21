import type { Pack } from '../../../contract/packs/pack.ts';
import type { RouterCall } from '../../../contract/packs/routes.ts';
import { memo } from '../../../model/collections.ts';
import { calleeOf, is } from '../../../model/expressions.ts';
import {
  type Annotation,
  type Argument,
  type Call,
  type Expression,
  SUPER,
} from '../../../model/file-model.ts';
import type { ResolvedFile } from '../../../resolve/file.ts';
import type { Definition } from '../../../resolve/types.ts';
import { calledName, matches } from '../../packs/patterns.ts';

/** A call, or a decorator such as `@router.get('/a')`, which is a call that is given the function below it. */
export interface Invocation {
  name: string;
  receiver: Expression | undefined;
  arguments: Argument[];
  scope: Definition;
  /** Where its name starts, and where it ends. */
  start: number;
  end: number;
  call?: Call;
  decorator?: Annotation;
}

const rulesByName = new WeakMap<Pack, Map<string, RouterCall[]>>();

export function invocationOf(call: Call, file: ResolvedFile): Invocation {
  const callee = calleeOf(call);
  return {
    name: calledName(call) ?? '',
    receiver: callee?.of,
    arguments: call.fields ? [...(call.arguments ?? []), ...call.fields] : (call.arguments ?? []),
    scope: file.calls.get(call)?.scope ?? file.root,
    start: callee?.at ?? call.at,
    end: call.end,
    call,
  };
}

export function decoratorsOf(scope: Definition): Invocation[] {
  return (scope.symbol.annotations ?? []).flatMap((decorator) => {
    const { name, target, arguments: list = [] } = decorator;
    if (!is(target, 'name') || target.of === undefined) return [];
    return [
      { name, receiver: target.of, arguments: list, scope, start: target.at, end: target.at, decorator },
    ];
  });
}

/** Whether a call runs the constructor of a base class. */
export function isBaseConstructor({ name }: Invocation): boolean {
  return name === '__init__' || name === SUPER;
}

/** The rules of a pack that a call of this name might fit. */
export function rulesNamed(pack: Pack, name: string): RouterCall[] {
  const table = memo(rulesByName, pack, () => new Map<string, RouterCall[]>());
  return memo(table, name, () => pack.routers?.calls.filter(({ call }) => matches(call, name)) ?? []);
}
