import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { assetPath } from '../../src/assets.ts';
import { useLoopback } from '../network/loopback.ts';
import { ONNX_STATES, STATIC_WEIGHTS, TOKENIZER } from './tiny-models.ts';
import { useFolders } from './support.ts';

const HUB = new Map<string, string | Uint8Array>([
  ['tokenizer.json', TOKENIZER],
  ['model.safetensors', STATIC_WEIGHTS],
  ['model.onnx', ONNX_STATES],
]);

// A bundle loads libraries differently from the source, and an installed one has no node_modules above it.
describe('models in the built program', () => {
  const folderOf = useFolders();
  const { serve } = useLoopback();
  let program: string;
  before(() => {
    const folder = folderOf();
    cpSync(assetPath('.'), folder, { recursive: true });
    program = join(folder, 'cli.js');
  });

  for (const embedder of ['static:team/pets', 'onnx:team/pets', 'ollama:pets']) {
    it(`embeds a project with ${embedder}`, async () => {
      const url = await serve(async (request, response) => {
        if (request.method === 'POST') {
          const { input } = (await json(request)) as { input: string[] };
          return response.end(JSON.stringify({ embeddings: input.map(() => [1, 2]) }));
        }
        const file = HUB.get(request.url?.split('/main/')[1] ?? '');
        return response.writeHead(file ? 200 : 404).end(file);
      });
      const env = {
        ...process.env,
        HF_ENDPOINT: url,
        KINDEX_MODEL_URL: url,
        KINDEX_MODEL_FOLDER: folderOf(),
      };
      const command = ['index', '--json', '--embedder', embedder, '--root', folderOf({ 'pets.txt': 'cats' })];
      const { stdout, stderr } = await promisify(execFile)(process.execPath, [program, ...command], { env });
      assert.equal(JSON.parse(stdout).embedded, 1, stderr);
    });
  }
});
