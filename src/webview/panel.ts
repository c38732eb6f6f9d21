import type { PanelQuery, PanelResults, PanelStatus, ToPanel } from '../contract/protocol-panel.ts';
import { focusQuery, host, send, type SavedState } from './host.ts';
import { filesOf, type FileRow, type Row } from './rows.ts';

export const EMPTY_QUERY: PanelQuery = {
  text: '',
  team: false,
  subKind: '',
  language: '',
  include: '',
  exclude: '',
  repository: '',
};

/** The panel's state. Every change to it ends in a redraw. */
export class Panel {
  query = EMPTY_QUERY;
  filtersShown = false;
  status: PanelStatus = { languages: [], teamAvailable: false, problems: [] };
  results: PanelResults | undefined;
  failure: string | undefined;
  searching = false;
  files: FileRow[] = [];
  /** Rows are known by their keys, so these outlast a refresh of the results. */
  readonly collapsed = new Set<string>();
  readonly explained = new Set<string>();
  private currentKey: string | undefined;
  private history: string[] = [];

  constructor(
    private readonly redraw: () => void,
    saved: SavedState | undefined,
  ) {
    if (saved?.version !== 1) return;
    this.query = saved.query;
    this.filtersShown = saved.filtersShown;
  }

  get visibleRows(): Row[] {
    return this.files.flatMap((file) => [file, ...(this.collapsed.has(file.key) ? [] : file.hits)]);
  }

  get current(): Row | undefined {
    return this.visibleRows.find(({ key }) => key === this.currentKey);
  }

  /** Changes the query, and searches. Earlier results stay until the new ones come, so nothing flickers. */
  edit(change: Partial<PanelQuery>): void {
    this.query = { ...this.query, ...change };
    this.searching = this.query.text.trim() !== '';
    if (!this.searching) this.show(undefined);
    this.collapsed.clear();
    this.explained.clear();
    this.currentKey = undefined;
    send({ type: 'search', query: this.query });
    this.save();
  }

  toggleFilters(): void {
    this.filtersShown = !this.filtersShown;
    this.save();
  }

  toggle(keys: Set<string>, key: string): void {
    if (!keys.delete(key)) keys.add(key);
    this.redraw();
  }

  select(row: Row | undefined): void {
    if (!row) return;
    this.currentKey = row.key;
    this.redraw();
    document.getElementById(row.id)?.scrollIntoView({ block: 'nearest' });
  }

  /** Marks the row that the keyboard will act on: the last one used, or else the best hit. */
  selectCurrent(): void {
    this.select(this.current ?? this.visibleRows.find(({ type }) => type === 'hit') ?? this.files[0]);
  }

  remember(): void {
    const text = this.query.text.trim();
    if (text && !this.history.includes(text)) send({ type: 'remember', text });
  }

  /** Steps through the history, and says whether there was anywhere to go. */
  recall(step: -1 | 1): boolean {
    const place = this.history.indexOf(this.query.text.trim());
    const text = this.history[(place < 0 ? this.history.length : place) + step];
    if (text === undefined) return false;
    this.remember();
    this.edit({ text });
    return true;
  }

  receive(message: ToPanel): void {
    switch (message.type) {
      case 'status':
        this.status = message.status;
        if (this.query.team && !message.status.teamAvailable) this.edit({ team: false });
        break;
      case 'results':
        this.show(message.results);
        break;
      case 'failure':
        this.show(undefined, message.message);
        break;
      case 'history':
        this.history = message.history;
        break;
      case 'focus':
        if (message.text) this.edit({ text: message.text });
        this.remember();
        focusQuery();
        break;
      case 'explain': {
        const row = this.files.flatMap(({ hits }) => hits).find(({ places }) => places[0] === message.hit);
        if (row) this.toggle(this.explained, row.key);
        break;
      }
      case 'collapse':
        if (this.files.every(({ key }) => this.collapsed.has(key))) this.collapsed.clear();
        else for (const { key } of this.files) this.collapsed.add(key);
        break;
      case 'clear':
        this.edit(this.query.text ? { text: '' } : EMPTY_QUERY);
        focusQuery();
        break;
    }
    this.redraw();
  }

  private show(results: PanelResults | undefined, failure?: string): void {
    this.results = results;
    this.failure = failure;
    this.files = filesOf(results?.hits ?? []);
    this.searching = false;
    if (results?.similarTo) this.query = { ...this.query, text: '' };
  }

  private save(): void {
    host.setState({ version: 1, query: this.query, filtersShown: this.filtersShown });
    this.redraw();
  }
}
