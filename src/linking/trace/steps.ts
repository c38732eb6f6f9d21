import type { TraceNode, TracePlace } from '../../contract/api/trace.ts';
import type { Call } from '../../contract/csharp-outline.ts';
import type { ActionBody } from '../csharp/endpoints/action.ts';
import type { Member, Type } from '../csharp/symbols/types.ts';

/** A node of the call graph: an endpoint, a method, an entity, or a dead end. */
export interface Step {
  id: string;
  node: Omit<TraceNode, 'children'>;
  /** The class of the object that runs the method, or the entity. */
  type?: Type;
  method?: Member;
  body?: ActionBody;
  /** An endpoint's call that does its work. */
  handler?: Call;
}

/**
 * How much an edge tells about the architecture. A `layer` edge is always shown. A `helper` is shown only on
 * the way to one. An `aside` crosses layers for something incidental, such as a permission, and is followed last.
 */
export type Weight = 'main' | 'layer' | 'helper' | 'aside';

export interface Edge {
  to: Step;
  weight: Weight;
  via?: TracePlace;
  /** It leads to the handler of a message. */
  message?: boolean;
  /** The interface or abstract method that the code names. */
  contract?: Member;
}

export function nodeOf(step: Step, via?: TracePlace): TraceNode {
  return { ...step.node, ...(via && { via }), children: [] };
}

export function placeOf({ node: { symbol, path, line } }: Step): TracePlace {
  return { symbol, path, line };
}
