// Packs what the build made into one VSIX for every platform: node scripts/package.mjs [FILE]
import { createVSIX } from '@vscode/vsce';

await createVSIX({
  packagePath: process.argv[2],
  // Everything is bundled, apart from the SQLite driver that the build copies into dist/node_modules.
  dependencies: false,
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});
