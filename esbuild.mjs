// Builds dist/ by running each step in scripts/build/.
import { mkdir, readdir } from 'node:fs/promises';

const steps = new URL('scripts/build/', import.meta.url);

process.chdir(import.meta.dirname);
await mkdir('dist', { recursive: true });
await Promise.all(
  (await readdir(steps)).map(async (name) => {
    const { default: step } = await import(new URL(name, steps).href);
    await step();
  }),
);
