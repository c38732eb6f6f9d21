import pDebounce from 'p-debounce';
import { ThemeIcon, window, type QuickPickItem } from 'vscode';
import { messageOf } from '../../contract/errors.ts';
import type { Hit } from '../../contract/protocol.ts';
import { splitPath } from '../../contract/protocol-text.ts';
import type { Kindex } from '../kindex.ts';
import { plain, showError } from '../messages.ts';
import { SUB_KIND_ICONS } from '../trees/tree.ts';
import { openHit } from './hits.ts';

const HITS_SHOWN = 20;

interface Item extends QuickPickItem {
  hit?: Hit;
}

export function showSearchPick(kindex: Kindex): void {
  // `sortByLabel` is not in the stable types, but the editor honours it; without it hits are reordered by name.
  const pick = Object.assign(window.createQuickPick<Item>(), { sortByLabel: false });
  pick.placeholder = 'Search code by name or meaning. Filters: kind: lang: path: -path:';
  const search = pDebounce.promise(
    async () => {
      const query = pick.value;
      pick.busy = true;
      const items = await findItems(kindex, query);
      if (query !== pick.value) return;
      pick.items = items.map((item) => ({ ...item, alwaysShow: true }));
      pick.busy = false;
    },
    { after: true },
  );
  // New items would move the user's selection, so only an empty list follows the indexing.
  const retry = () => pick.items.some(({ hit }) => hit) || search();
  const listeners = [kindex.state.onDidReadMore(retry), kindex.state.onDidChange(retry)];
  pick.onDidChangeValue(() => search());
  pick.onDidAccept(() => {
    const hit = pick.selectedItems[0]?.hit;
    if (!hit) return;
    pick.hide();
    openHit(kindex, hit, hit.start_line, 'focus').catch(showError);
  });
  pick.onDidHide(() => {
    for (const disposable of [pick, ...listeners]) disposable.dispose();
  });
  pick.show();
}

async function findItems({ engine, folders, state }: Kindex, query: string): Promise<Item[]> {
  if (query.trim() === '') return [];
  try {
    await folders.ready();
    const { hits } = await engine.request('kindex/search', { query, top_k: HITS_SHOWN });
    if (hits.length > 0) return hits.map(itemOf);
    return [{ label: `No results found${state.starting || state.activity ? ' yet' : ''}` }];
  } catch (error) {
    return [{ label: plain(messageOf(error)), iconPath: new ThemeIcon('warning') }];
  }
}

function itemOf(hit: Hit): Item {
  return {
    hit,
    label: plain(hit.symbol ?? splitPath(hit.path).name),
    description: plain(`${hit.path}:${hit.start_line}`),
    iconPath: new ThemeIcon(SUB_KIND_ICONS[hit.sub_kind]),
  };
}
