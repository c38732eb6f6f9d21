import { cp } from 'node:fs/promises';

const PARTS = [
  '@photostructure/sqlite/package.json',
  '@photostructure/sqlite/dist/index.cjs',
  '@photostructure/sqlite/prebuilds',
  'node-gyp-build',
];

/** Copies the SQLite driver, whose native binaries cannot be bundled, to where the bundles resolve it. */
export default async function copySqlite() {
  for (const part of PARTS) {
    await cp(`node_modules/${part}`, `dist/node_modules/${part}`, { recursive: true });
  }
  return PARTS.map((part) => `node_modules/${part}`);
}
