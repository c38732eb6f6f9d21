import { readFile, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { glob } from 'tinyglobby';
import loadWabt from 'wabt';

const FEATURES = { simd: true, threads: true };

/** Assembles the WASM kernels of search. */
export default async function buildKernels() {
  const wabt = await loadWabt();
  for (const source of await glob('src/**/*.wat')) {
    const kernel = wabt.parseWat(source, await readFile(source, 'utf8'), FEATURES);
    kernel.validate(FEATURES);
    await writeFile(`dist/${basename(source, '.wat')}.wasm`, kernel.toBinary({}).buffer);
  }
}
