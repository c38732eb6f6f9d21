import { QuickPickItemKind, Uri, window, type QuickPickItem } from 'vscode';
import type { FileOutline } from '../../contract/api/status.ts';
import { KindexError } from '../../contract/errors.ts';
import { LENS_COMMANDS } from '../../contract/protocol.ts';
import { counted, splitPath } from '../../contract/protocol-text.ts';
import { SUB_KINDS, type SubKind } from '../../contract/sub-kinds.ts';
import type { Kindex } from '../kindex.ts';
import { plain } from '../messages.ts';
import { fileOf, fileUri, type FileArgument } from '../places.ts';
import { SUB_KIND_ICONS } from '../trees/tree.ts';

interface Choice extends QuickPickItem {
  /** Absent from the choice that clears the override. */
  subKind?: SubKind;
}

const SEPARATOR: Choice = { label: '', kind: QuickPickItemKind.Separator };

export function registerSubKindCommands(kindex: Kindex): void {
  const { engine, command } = kindex;

  command(LENS_COMMANDS.subKind, async (clicked: FileArgument, selected?: FileArgument[]) => {
    const uris = await indexedFiles(kindex, targetsOf(clicked, selected));
    const [only] = uris;
    const outline =
      only && uris.length === 1 ? await engine.request('kindex/outline', { uri: only }) : undefined;
    const choice = await window.showQuickPick(outline ? choicesFor(outline) : choicesForMany(), {
      title: `SubKind of ${outline ? splitPath(outline.path).name : counted(uris.length, 'file')}`,
      placeHolder: outline?.classification.flag ?? 'Select a SubKind to override detection',
    });
    if (choice) await engine.request('kindex/override', { uris, subKind: choice.subKind });
  });

  // Accepting records the detected kind as an override, which is what clears the flag.
  command('kindex.acceptSubKind', async (clicked: FileArgument, selected?: FileArgument[]) => {
    for (const uri of await indexedFiles(kindex, targetsOf(clicked, selected))) {
      const { classification } = await engine.request('kindex/outline', { uri });
      await engine.request('kindex/override', { uris: [uri], subKind: classification.subKind });
    }
  });
}

/** The explorer and the trees pass the clicked row, and then the whole selection, which may hold headings. */
function targetsOf(clicked: FileArgument, selected: FileArgument[] | undefined): Uri[] {
  if (!Array.isArray(selected) || selected.length === 0) return [fileOf(clicked)];
  return selected
    .filter((row) => row instanceof Uri || (typeof row === 'object' && row.resourceUri))
    .map(fileOf);
}

/** A folder stands for every indexed file under it. */
async function indexedFiles({ engine, folders }: Kindex, targets: Uri[]): Promise<string[]> {
  await folders.ready();
  const wanted = new Set(targets.map(String));
  const isWanted = (uri: string): boolean =>
    uri !== '' && (wanted.has(uri) || isWanted(splitPath(uri).directory));
  const listed = await Promise.all(
    folders.indexed.map(async ({ folder }) =>
      (await engine.request('kindex/files', { folder })).map(({ path }) => fileUri(folder, path).toString()),
    ),
  );
  const uris = new Set(listed.flat().filter(isWanted));
  if (uris.size > 0) return [...uris];
  throw new KindexError(
    'missing',
    'Only an indexed file has a SubKind. The Left Out view says why a file is not indexed.',
  );
}

function choicesFor({ classification, override }: FileOutline): Choice[] {
  const { detected, subKind: current, evidence } = classification;
  const choice = (subKind: SubKind): Choice => {
    const reasons = evidence.filter((item) => item.subKind === subKind).map(({ reason }) => reason);
    return {
      ...kindChoice(subKind),
      description: [subKind === detected && 'detected', override && subKind === current && 'override']
        .filter(Boolean)
        .join(', '),
      detail: plain(reasons.join('; ')) || undefined,
    };
  };
  return [
    choice(detected),
    ...(override ? [{ label: '$(discard) Clear the Override', description: `back to ${detected}` }] : []),
    SEPARATOR,
    ...SUB_KINDS.filter((subKind) => subKind !== detected).map(choice),
  ];
}

function choicesForMany(): Choice[] {
  return [...SUB_KINDS.map(kindChoice), SEPARATOR, { label: '$(discard) Clear the Overrides' }];
}

function kindChoice(subKind: SubKind): Choice {
  return { label: `$(${SUB_KIND_ICONS[subKind]}) ${subKind}`, subKind };
}
