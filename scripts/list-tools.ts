// Copies the definitions of the agents' tools into package.json, the only place where the editor looks for them.
import { writeFileSync } from 'node:fs';
import manifest from '../package.json' with { type: 'json' };
import { languageModelTools } from '../src/tools/index.ts';

const contributes = { ...manifest.contributes, languageModelTools: languageModelTools() };
writeFileSync(
  new URL('../package.json', import.meta.url),
  `${JSON.stringify({ ...manifest, contributes }, undefined, 2)}\n`,
);
