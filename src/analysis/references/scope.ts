import type { Route } from '../../contract/references.ts';
import { MOST_STEPS } from './syntax.ts';

/** A route as it is written, with the scope in which its first name is looked up. */
export interface Expression {
  route: Route;
  scope: Scope;
}

/** `undefined` stands for a value of which nothing is known. */
export type Value = Expression | undefined;

export interface Local {
  /** A declared type outranks whatever is assigned. */
  declared?: Value;
  assigned: Value[];
  /** The index of the callable whose parameter it is. */
  parameterOf?: number | undefined;
}

/** A module, a class or a function. Blocks count as their function: that can lose a link, and makes no wrong one. */
export interface Scope {
  kind: 'module' | 'namespace' | 'members' | 'function';
  parent?: Scope;
  end: number;
  /** What stands before the names declared here, such as `Cart.`. Absent where other files cannot reach them. */
  prefix?: string | undefined;
  /** The index of the callable whose body this is. */
  callable?: number | undefined;
  locals: Map<string, Local>;
}

export function findLocal(name: string, from: Scope): Local | undefined {
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    const local = scope.locals.get(name);
    if (local) return local;
  }
  return undefined;
}

export function firstStep(route: Route): string {
  const dot = route.indexOf('.');
  return dot < 0 ? route : route.slice(0, dot);
}

/** Replaces local names by what they hold. A name that can hold two things leads nowhere. */
export function expand(value: Value, depth = 0): Route | undefined {
  if (!value || depth > MOST_STEPS) return undefined;
  const name = firstStep(value.route);
  const local = findLocal(name, value.scope);
  if (!local) return value.route;
  const start = expand(local.declared ?? soleValue(local), depth + 1);
  return start && start + value.route.slice(name.length);
}

function soleValue({ assigned }: Local): Value {
  return assigned.length === 1 ? assigned[0] : undefined;
}
