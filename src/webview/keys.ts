import { actOn, open } from './actions.ts';
import { focusQuery } from './host.ts';
import type { Panel } from './panel.ts';
import type { Row } from './rows.ts';

const ROWS_A_PAGE = 8;

/** The keys of the editor's own trees, and three more: `?`, `s` and Ctrl+C. */
export function onTreeKey(panel: Panel, event: KeyboardEvent): void {
  const row = panel.current ?? panel.files[0];
  const modifier = event.ctrlKey || event.metaKey ? 'Ctrl+' : '';
  const action = row && !event.altKey && actionsOn(panel, row).get(modifier + event.key);
  if (!action) return;
  // The editor would otherwise run its own binding for the key as well.
  event.preventDefault();
  event.stopPropagation();
  action();
}

function actionsOn(panel: Panel, row: Row): Map<string, () => void> {
  const rows = panel.visibleRows;
  const place = rows.indexOf(row);
  const goTo = (target: number) => panel.select(rows[Math.max(0, Math.min(target, rows.length - 1))]);
  const fold = () => panel.toggle(panel.collapsed, row.key);
  const shared: [string, () => void][] = [
    ['ArrowDown', () => goTo(place + 1)],
    ['ArrowUp', () => (place === 0 ? focusQuery() : goTo(place - 1))],
    ['PageDown', () => goTo(place + ROWS_A_PAGE)],
    ['PageUp', () => goTo(place - ROWS_A_PAGE)],
    ['Home', () => goTo(0)],
    ['End', () => goTo(Infinity)],
    ['Escape', focusQuery],
    ['Ctrl+ArrowUp', focusQuery],
    ['Ctrl+c', () => actOn(panel, row, 'copy')],
  ];
  if (row.type === 'file') {
    const isCollapsed = panel.collapsed.has(row.key);
    return new Map([
      ...shared,
      ['ArrowLeft', () => !isCollapsed && fold()],
      ['ArrowRight', () => (isCollapsed ? fold() : goTo(place + 1))],
      ['Enter', fold],
      [' ', fold],
    ]);
  }
  return new Map([
    ...shared,
    ['ArrowLeft', () => panel.select(panel.files.find(({ hits }) => hits.includes(row)))],
    ['Enter', () => open(panel, row, 'focus')],
    ['Ctrl+Enter', () => open(panel, row, 'beside')],
    [' ', () => open(panel, row, 'preview')],
    ['?', () => panel.toggle(panel.explained, row.key)],
    ['s', () => actOn(panel, row, 'similar')],
  ]);
}
