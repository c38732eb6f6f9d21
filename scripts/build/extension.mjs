import { writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { tsImport } from 'tsx/esm/api';

const SHARED = { bundle: true, minify: true, metafile: true, logLevel: 'warning' };

/** Bundles the extension and its search panel, and writes the JSON schema that completes `kindex.json`. */
export default async function buildExtension() {
  const [extension, panel] = await Promise.all([
    build({
      ...SHARED,
      entryPoints: ['src/extension/main.ts'],
      outfile: 'dist/extension.cjs',
      platform: 'node',
      target: 'node20',
      external: ['vscode'],
    }),
    build({
      ...SHARED,
      entryPoints: [
        { in: 'src/webview/main.ts', out: 'panel' },
        { in: 'media/panel.css', out: 'panel' },
      ],
      outdir: 'dist/webview',
      assetNames: '[name]',
      loader: { '.ttf': 'file' },
      target: 'es2023',
    }),
    writeSchema(),
  ]);
  return [extension, panel].flatMap(({ metafile }) => Object.keys(metafile.inputs));
}

async function writeSchema() {
  const { projectSettingsSchema } = await tsImport('../../src/contract/settings/project.ts', import.meta.url);
  const schema = projectSettingsSchema.toJSONSchema({ target: 'draft-7', io: 'input' });
  const lenient = {
    ...schema,
    title: 'Kindex project settings',
    allowComments: true,
    allowTrailingCommas: true,
  };
  await writeFile('dist/kindex.schema.json', JSON.stringify(lenient, undefined, 2));
}
