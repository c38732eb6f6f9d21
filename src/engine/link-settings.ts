import type { ProjectSettings } from '../contract/settings/project.ts';
import type { IndexReader } from '../store/sqlite/index-reader.ts';
import type { IndexWriter } from '../store/sqlite/index-writer.ts';

const NOTE = 'linkSettings';

/** The settings with which an index's files were linked. */
export function linkSettingsOf(index: IndexReader): ProjectSettings {
  return JSON.parse(index.notes.text(NOTE) ?? '{}') as ProjectSettings;
}

/** Any file's links may depend on the settings, apart from those that only choose, read and name files. */
export function applySettings(index: IndexWriter, settings: ProjectSettings): void {
  const linking = {
    ...settings,
    $schema: undefined,
    projectId: undefined,
    include: undefined,
    exclude: undefined,
    encodings: undefined,
    languages: undefined,
    rules: undefined,
    noise: undefined,
  };
  const noise = JSON.stringify(settings.noise ?? []);
  if ((index.notes.text('noise') ?? '[]') !== noise) index.notes.set('noise', noise);
  const json = JSON.stringify(linking);
  if (index.notes.text(NOTE) === json) return;
  index.database.write(() => {
    index.unlinkAll();
    index.notes.set('orgId', settings.orgId);
    index.notes.set(NOTE, json);
  });
}
