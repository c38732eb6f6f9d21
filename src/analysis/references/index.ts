import type { CodeReferences } from '../../contract/references.ts';
import { readEcmascript } from './ecmascript.ts';
import { readPython } from './python.ts';
import { readSignatures } from './signatures.ts';
import type { ParsedCode } from './syntax.ts';

/** What a file or an embedded segment defines, imports and calls. C# has an outline instead. */
export function collectReferences(code: ParsedCode): CodeReferences | undefined {
  switch (code.languageId) {
    case 'typescript':
    case 'javascript':
      return readEcmascript(code);
    case 'python':
      return readPython(code);
    default: {
      const callables = readSignatures(code);
      return callables.length > 0 ? { callables } : undefined;
    }
  }
}
