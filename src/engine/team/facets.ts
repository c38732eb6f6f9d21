import type { FacetCount } from '../../contract/api/team.ts';
import { ordinal } from '../../contract/order.ts';
import { DEFAULT_ORG } from '../../contract/settings/names.ts';
import type { FileRow } from '../../store/sqlite/rows.ts';
import { batchesOf } from './batches.ts';
import type { Checkout } from './checkout.ts';

/** Each narrows the one before it. */
const FACET_PATH = ['Kind', 'SubKind', 'ChunkFlavor'] as const;

/** Every distinct facet path in these files, a parent before its children. */
export function facetsOf(checkout: Checkout, rows: FileRow[]): FacetCount[] {
  const counts = new Map<string, FacetCount>();
  for (const { chunks } of batchesOf(checkout, rows)) {
    for (const { payload } of chunks) {
      const { OrgId: org_id = DEFAULT_ORG, ProjectId: project_id } = payload;
      const path = FACET_PATH.map((key) => ({ key, value: payload[key] }));
      for (let depth = 1; depth <= path.length; depth++) {
        const facets = path.slice(0, depth);
        const name = [org_id, project_id, ...facets.map(({ value }) => value)].join('\0');
        const entry = counts.get(name) ?? { org_id, project_id, facets, count: 0 };
        entry.count++;
        counts.set(name, entry);
      }
    }
  }
  return [...counts].sort(([a], [b]) => ordinal(a, b)).map(([, entry]) => entry);
}
