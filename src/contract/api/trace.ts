import type { SubKind } from '../sub-kinds.ts';

export interface TraceNode {
  symbol: string;
  sub_kind: SubKind;
  path: string;
  line: number;
  children: TraceNode[];
  /** Why the trace goes no further from here. */
  stopped?: string;
  candidates?: { symbol: string; path: string; line: number }[];
}

export interface EndpointSummary {
  key: string;
  methods: string[];
  route: string;
  symbol: string;
  path: string;
  line: number;
}
