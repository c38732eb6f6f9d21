import assert from 'node:assert/strict';
import type { RequestListener } from 'node:http';
import { join } from 'node:path';
import { loadEmbedder, type ModelProgress } from '../../src/embedding/index.ts';
import { writeTensors } from '../../src/embedding/static/safetensors.ts';
import { useLoopback } from '../network/loopback.ts';
import { assertDirection, useFolders } from './support.ts';
import { ROWS, STATIC_WEIGHTS, tensor, TOKENIZER } from './tiny-models.ts';

const FILES: Record<string, string | Buffer> = {
  'tokenizer.json': TOKENIZER,
  'model.safetensors': STATIC_WEIGHTS,
};

describe('static models', () => {
  const folderOf = useFolders();
  const load = (files: typeof FILES) => loadEmbedder(`static:${folderOf({ ...FILES, ...files })}`);

  const HALVES = { 9: 0x4880, 1: 0x3c00, 0: 0, 2: 0x4000, '-1': 0xbc00 };
  for (const [dtype, data] of Object.entries({
    F64: new Float64Array(ROWS),
    F32: new Float32Array(ROWS),
    F16: new Uint16Array(ROWS.map((value) => HALVES[value])),
    I8: new Int8Array(ROWS),
  })) {
    it(`averages the known tokens of an ${dtype} table`, async () => {
      const embedder = await load({
        'model.safetensors': writeTensors({ embeddings: tensor(dtype, [6, 2], data) }),
      });
      assertDirection(await embedder.embedQuery('Cat cat cat,\r\n\tdogs zebra'), [2, 1]);
    });
  }

  it('weighs tokens that share rows', async () => {
    const weights = writeTensors({
      embeddings: tensor('I8', [2, 2], new Int8Array([1, 0, 0, 1])),
      mapping: tensor('I64', [6], new BigInt64Array([0n, 0n, 0n, 1n, 0n, 1n])),
      weights: tensor('F64', [6], new Float64Array([0, 0, 0, 2, 5, 1])),
    });
    assertDirection(await (await load({ 'model.safetensors': weights })).embedQuery('cats dog'), [5, 3]);
  });

  it('reads a tokenizer that was saved with a byte-order mark', async () => {
    assertDirection(await (await load({ 'tokenizer.json': `\uFEFF${TOKENIZER}` })).embedQuery('dog'), [0, 1]);
  });

  it('has another id when its weights change', async () => {
    const other = writeTensors({ embeddings: tensor('I8', [6, 2], new Int8Array(12)) });
    const [first, second] = await Promise.all([load({}), load({ 'model.safetensors': other })]);
    assert.notEqual(first.id.split('@')[1], second.id.split('@')[1]);
  });

  for (const [fault, weights, message] of [
    ['a Git LFS pointer', 'version https://git-lfs.github.com/spec/v1', /not a safetensors file/],
    ['an empty file', '', /not a safetensors file/],
    ['half a file', STATIC_WEIGHTS.subarray(0, -4), /cut short/],
    ['a transformer', writeTensors({ layer: tensor('I8', [1], new Int8Array(1)) }), /use onnx:/],
    [
      'too few rows',
      writeTensors({ embeddings: tensor('I8', [1, 1], new Int8Array(1)) }),
      /6 tokens.*only 1/,
    ],
  ] as const) {
    it(`names the fault in ${fault}`, () =>
      assert.rejects(load({ 'model.safetensors': weights }), { name: 'KindexError', message }));
  }

  it('says what a folder lacks', () =>
    assert.rejects(loadEmbedder(`static:${folderOf()}`), /needs tokenizer.json and model.safetensors/));

  describe('from the hub', () => {
    const { serve, closedUrl, proxy, setEnvironment } = useLoopback();
    const hub: RequestListener = ({ url = '' }, response) => {
      const file = FILES[url.replace('/team/pets/resolve/main/', '')];
      response.statusCode = file ? 200 : 404;
      response.end(file);
    };
    const fetchPets = (options = {}) =>
      loadEmbedder('static:team/pets', { models: { folder: folderOf() }, ...options });

    it('downloads once, with progress, and then needs no network', async () => {
      const models = { folder: folderOf() };
      const steps: ModelProgress[] = [];
      setEnvironment({ HF_ENDPOINT: await serve(hub) });
      await assert.rejects(fetchPets({ models, immediate: true }), { kind: 'missing' });
      await fetchPets({ models, onProgress: (step: ModelProgress) => steps.push(step) });
      assert.deepEqual(steps.at(-1), {
        step: 'downloading',
        done: STATIC_WEIGHTS.length,
        total: STATIC_WEIGHTS.length,
      });

      setEnvironment({ HF_ENDPOINT: await closedUrl() });
      assertDirection(await (await fetchPets({ models })).embedQuery('cat'), [1, 0]);
    });

    it('downloads through the proxy', async () => {
      const gateway = await proxy();
      setEnvironment({ HF_ENDPOINT: await serve(hub), no_proxy: '<-loopback>' });
      await fetchPets({ network: { proxy: gateway.url } });
      assert.match(gateway.seen.join(), /tokenizer.json.*model.safetensors/);
    });

    it('keeps no part of a download that stalls, and gets it the next time', async () => {
      const folder = folderOf();
      const stalling: RequestListener = (request, response) =>
        request.url?.endsWith('.json')
          ? hub(request, response)
          : response.write(STATIC_WEIGHTS.subarray(0, 9));
      setEnvironment({ HF_ENDPOINT: await serve(stalling) });
      await assert.rejects(fetchPets({ models: { folder, timeoutSeconds: 1 } }), /did not answer in time/);

      setEnvironment({ HF_ENDPOINT: await serve(hub) });
      assert.equal((await fetchPets({ models: { folder } })).dimensions, 2);
    });

    for (const [status, type, message] of [
      [401, 'text/plain', /check the model's name, and HF_TOKEN/],
      [404, 'text/plain', /not a static model.*Check the model's name/],
      [503, 'text/plain', /try again later/],
      [200, 'text/html', /A web page came instead/],
    ] as const) {
      it(`explains ${status} ${type}`, async () => {
        const url = await serve((_, response) =>
          response.writeHead(status, { 'content-type': type }).end('no'),
        );
        setEnvironment({ HF_ENDPOINT: url });
        await assert.rejects(fetchPets(), message);
      });
    }

    it('says when the models folder cannot be written', async () => {
      setEnvironment({ HF_ENDPOINT: await serve(hub) });
      const models = { folder: join(folderOf({ file: '' }), 'file') };
      await assert.rejects(fetchPets({ models }), /Cannot keep the model.*KINDEX_MODEL_FOLDER/);
    });
  });
});
