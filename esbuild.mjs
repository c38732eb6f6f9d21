// Builds dist/ by running each step in scripts/build/. A step returns the files that it took from libraries.
import { mkdir, readdir } from 'node:fs/promises';
import { writeNotices } from './scripts/notices.mjs';

const steps = new URL('scripts/build/', import.meta.url);

process.chdir(import.meta.dirname);
await mkdir('dist', { recursive: true });
const taken = await Promise.all(
  (await readdir(steps)).map(async (name) => {
    const { default: step } = await import(new URL(name, steps).href);
    return (await step()) ?? [];
  }),
);
await writeNotices(taken.flat());
