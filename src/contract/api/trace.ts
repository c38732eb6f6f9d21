import type { SubKind } from '../sub-kinds.ts';

export interface TracePlace {
  symbol: string;
  path: string;
  line: number;
}

export interface TraceNode extends TracePlace {
  kind: 'endpoint' | 'method' | 'type' | 'entity';
  /** That of the node's file. A call into code that is not indexed is `Other`, and has the place of the call. */
  sub_kind: SubKind;
  /** An endpoint's verbs and route, as in `POST /api/devices`. */
  route?: string;
  /** The interface method, message or `DbSet` through which the step is reached. */
  via?: TracePlace;
  /** On the root of a trace that runs from a model or method back to endpoints. Each child then calls its parent. */
  reverse?: true;
  children: TraceNode[];
  /** Its children are shown at another node of the same trace. */
  repeated?: true;
  /** It makes calls that are left out for length. `stopped` says how to see them. */
  truncated?: true;
  /** Why the trace goes no further from here. */
  stopped?: string;
  candidates?: TracePlace[];
}

export interface EndpointSummary extends TracePlace {
  /** The `EndpointKey`, which `trace` accepts. */
  key: string;
  methods: string[];
  /** With a leading slash. An action with several routes is listed once for each. */
  route: string;
  requires_authentication: boolean;
  allow_anonymous: boolean;
  roles: string[];
  policies: string[];
  /** As in `IDeviceManager.AddDeviceAsync`. */
  handler?: string;
  summary: string;
}
