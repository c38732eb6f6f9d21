import type { Connection } from 'vscode-languageserver/node.js';
import { URI, Utils } from 'vscode-uri';
import type { ProjectEvents } from '../contract/api/project.ts';

/** Writes a folder's warnings, and each run that changed something, to the editor's log. */
export function logEvents({ console }: Connection, folder: string): ProjectEvents {
  const name = Utils.basename(URI.parse(folder));
  return {
    onWarning: (message) => console.warn(`${name}: ${message}`),
    onIndexed: ({ indexed, deleted, embedded, errors, duration_ms }) => {
      for (const { path, message } of errors) console.warn(`${name}: ${path}: ${message}`);
      if (indexed + deleted + embedded === 0) return;
      const counts = `indexed ${indexed}, deleted ${deleted}, embedded ${embedded}`;
      console.info(`${name}: ${counts} in ${Math.round(duration_ms)} ms`);
    },
  };
}
