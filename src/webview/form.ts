import { html, nothing, type TemplateResult } from 'lit-html';
import { live } from 'lit-html/directives/live.js';
import type { PanelQuery } from '../contract/protocol-panel.ts';
import { SUB_KINDS } from '../contract/sub-kinds.ts';
import { focusResults, send } from './host.ts';
import type { Panel } from './panel.ts';

type TextField = Exclude<keyof PanelQuery, 'team'>;

const FILTERS: TextField[] = ['subKind', 'language', 'include', 'exclude', 'repository'];

/** The query box, and under it the filters. */
export function form(panel: Panel): TemplateResult {
  const { query, status, filtersShown, searching } = panel;
  const toggleTeam = () =>
    status.teamAvailable ? panel.edit({ team: !query.team }) : send({ type: 'connect' });
  const teamLabel = status.teamAvailable
    ? "Search the Team's Index"
    : "Search the Team's Index (Connect to Qdrant)";
  return html`
    <div class="progress ${searching || status.activity ? 'running' : ''}" aria-hidden="true"></div>
    <search>
      <div class="box">
        <input
          id="query"
          aria-label="Search code. Press Up for earlier searches, and Down for the results."
          placeholder=${query.team ? 'Search the team' : 'Search by name or meaning'}
          spellcheck="false"
          autocomplete="off"
          .value=${live(query.text)}
          @input=${editing(panel, 'text')}
          @keydown=${(event: KeyboardEvent) => onQueryKey(panel, event)}
          @blur=${() => panel.remember()}
        />
        <button
          class="toggle codicon codicon-organization"
          title=${teamLabel}
          aria-label=${teamLabel}
          aria-pressed=${query.team}
          @click=${toggleTeam}
        ></button>
        <button
          class="toggle codicon ${hasFilters(query) ? 'codicon-filter-filled' : 'codicon-filter'}"
          title="Toggle Filters"
          aria-label="Toggle Filters"
          aria-expanded=${filtersShown}
          @click=${() => panel.toggleFilters()}
        ></button>
      </div>
      ${filtersShown ? filters(panel) : nothing}
    </search>
  `;
}

export function hasFilters(query: PanelQuery): boolean {
  return FILTERS.some((field) => query[field] !== '');
}

function filters(panel: Panel): TemplateResult {
  const { query, status } = panel;
  const choice = (label: string, field: TextField, options: readonly string[]) => html`
    <label>
      ${label}
      <span class="dropdown">
        <select aria-label=${label} @change=${editing(panel, field)}>
          ${[...new Set(['', ...options, query[field]])].map(
            (option) =>
              html`<option value=${option} .selected=${live(option === query[field])}>
                ${option || 'Any'}
              </option>`,
          )}
        </select>
        <span class="codicon codicon-chevron-down" aria-hidden="true"></span>
      </span>
    </label>
  `;
  const text = (label: string, field: TextField, example: string) => html`
    <label>
      ${label}
      <span class="box"
        ><input
          spellcheck="false"
          placeholder=${example}
          .value=${live(query[field])}
          @input=${editing(panel, field)}
      /></span>
    </label>
  `;
  return html`
    <div class="filters">
      <div class="pair">
        ${choice('SubKind', 'subKind', SUB_KINDS)}${choice('language', 'language', status.languages)}
      </div>
      ${text('files to include', 'include', 'e.g. src/, *.cs')}
      ${text('files to exclude', 'exclude', 'e.g. test/')} ${text('repository', 'repository', 'e.g. billing')}
    </div>
  `;
}

function editing(panel: Panel, field: TextField) {
  return ({ target }: { target: HTMLInputElement }) => panel.edit({ [field]: target.value });
}

/** As in the Search view, Up and Down walk the history and Ctrl+Down goes to the results. So does Down at its end. */
function onQueryKey(panel: Panel, event: KeyboardEvent): void {
  if (event.isComposing) return;
  if (event.key === 'Enter') {
    panel.remember();
    panel.edit({});
  } else if (event.key === 'ArrowUp') {
    panel.recall(-1);
  } else if (event.key === 'ArrowDown') {
    if (event.ctrlKey || event.metaKey || !panel.recall(1)) {
      focusResults();
      panel.selectCurrent();
    }
  } else {
    return;
  }
  event.preventDefault();
}
