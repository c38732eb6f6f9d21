import { copyFile } from 'node:fs/promises';

/** Copies ONNX Runtime's WebAssembly, which the worker that runs ONNX models reads. */
export default async function copyOnnxRuntime() {
  await copyFile('node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.wasm', 'dist/onnxruntime.wasm');
}
