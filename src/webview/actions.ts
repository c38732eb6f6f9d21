import type { OpenMode } from '../contract/protocol-panel.ts';
import { send } from './host.ts';
import type { Panel } from './panel.ts';
import type { HitRow, Row } from './rows.ts';

/** Opens a hit at the given line, or else at the first one shown. */
export function open(panel: Panel, row: HitRow, mode: OpenMode, line = row.excerpt[0]?.line): void {
  if (!panel.results) return;
  send({
    type: 'open',
    answer: panel.results.answer,
    hits: row.places,
    mode,
    line: line ?? row.hit.start_line,
  });
}

export function actOn({ results }: Panel, row: Row, type: 'copy' | 'similar'): void {
  if (results) send({ type, answer: results.answer, hits: row.places });
}
