import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { hostTarget, nativeFiles, TARGETS } from '../../scripts/targets.mjs';
import { assetPath } from '../../src/assets.ts';
import { RunningModel } from '../../src/embedding/onnx/running-model.ts';
import { PROJECT } from '../support/folders.ts';
import { assertDirection, useFolders } from './support.ts';
import { ONNX_STATES, TOKENIZER } from './tiny-models.ts';

describe('where an ONNX model runs', () => {
  const folderOf = useFolders();
  const modelFolder = () => folderOf({ 'model.onnx': ONNX_STATES, 'tokenizer.json': TOKENIZER });
  const modelIn = (folder: string) =>
    new RunningModel(
      { source: { from: 'folder', name: folder }, folder, weightsPath: join(folder, 'model.onnx') },
      {},
    );

  it('runs natively on a platform that has a build, and reports nothing about its use', async () => {
    const home = folderOf();
    const before = { ...process.env };
    // With its telemetry on, ONNX Runtime keeps a device id and its events in the user's cache folder.
    Object.assign(process.env, { HOME: home, XDG_CACHE_HOME: home });
    delete process.env.CI;
    const model = modelIn(modelFolder());
    const describing = model.describe();
    delete process.env.XDG_CACHE_HOME;
    Object.assign(process.env, before);
    assert.equal((await describing).runtime, TARGETS.includes(hostTarget()) ? 'native' : 'WebAssembly');
    assertDirection((await model.run(({ embed }) => embed(['cat'])))[0], [0, 1, 1, 1, 0, 0]);
    await model.close();
    assert.deepEqual(readdirSync(home), []);
  });

  it('runs in WebAssembly without the native build, and gives a reason with neither', async () => {
    const program = folderOf();
    cpSync(assetPath('.'), program, {
      recursive: true,
      filter: (path) => !/node_modules.onnxruntime-/.test(path),
    });
    const root = folderOf({ 'a.txt': 'cats', 'b.txt': 'dogs' });
    const env = { ...process.env, KINDEX_MODEL_FOLDER: folderOf() };
    const kindex = async (...args: string[]) => {
      const command = [join(program, 'cli.js'), ...args, '--json', '--root', root];
      return JSON.parse((await promisify(execFile)(process.execPath, command, { env })).stdout);
    };
    assert.equal((await kindex('index', '--embedder', `onnx:${modelFolder()}`)).embedded, 2);

    rmSync(join(program, 'onnxruntime.wasm'));
    const { results, metadata } = await kindex('search', 'two cats');
    assert.deepEqual([results[0].path, metadata.keyword_only], ['a.txt', true]);
    assert.match(metadata.notices[0], /keywords alone.*onnxruntime\.wasm/);
  });

  it("has each platform's files to pack, and none for a GPU", () => {
    for (const target of TARGETS) {
      const binaries = nativeFiles(target).filter((file) => file.includes('/bin/'));
      const present = readdirSync(join(PROJECT, binaries[0], '..'));
      assert.equal(binaries.filter((file) => present.includes(file.split('/').at(-1))).length, 2, target);
      assert.deepEqual(
        present.filter((name) => /cuda|tensorrt/i.test(name)),
        [],
      );
    }
  });
});
