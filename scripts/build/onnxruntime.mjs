import { copyFile } from 'node:fs/promises';

/** Copies ONNX Runtime's WebAssembly, and the script with which each of its threads starts. */
export default async function copyOnnxRuntime() {
  for (const extension of ['wasm', 'mjs']) {
    const source = `node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.${extension}`;
    await copyFile(source, `dist/onnxruntime.${extension}`);
  }
}
