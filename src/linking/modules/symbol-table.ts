import type { AnalysedFile } from '../../contract/links.ts';
import type {
  CodeReferences,
  Definition,
  ModuleReferences,
  Route,
  Signature,
} from '../../contract/references.ts';

/** What other files may know of a module: nothing that depends on a position or on a function's body. */
export interface ModuleSurface extends Pick<ModuleReferences, 'definitions' | 'exports' | 'wildcards'> {
  signatures: Signature[];
}

/** Several things can share a name: overloads, a class and its interface, or the branches of a condition. */
export interface Entry {
  signatures: Signature[];
  definitions: Definition[];
}

export interface SymbolTable {
  path: string;
  system: ModuleReferences['system'];
  entries: Map<string, Entry>;
  exports: Map<string, Route>;
  wildcards: string[];
}

/** The scripts of a component are one module. Each fence of a document is a module of its own. */
const ONE_MODULE = /\.(?:vue|svelte|astro)$/i;

export function modulesOf({ path, analysis }: AnalysedFile): CodeReferences[][] {
  const parts = analysis.references?.filter(({ module }) => module) ?? [];
  return ONE_MODULE.test(path) ? [parts] : parts.map((part) => [part]);
}

/** Everything that the parts define, as the module itself sees it. */
export function contentsOf(parts: CodeReferences[]): ModuleSurface {
  return {
    signatures: parts.flatMap(({ callables }) => callables.filter(({ symbol }) => symbol !== undefined)),
    definitions: parts.flatMap(({ module }) => module?.definitions ?? []),
    exports: parts.flatMap(({ module }) => module?.exports ?? []),
    wildcards: parts.flatMap(({ module }) => module?.wildcards ?? []),
  };
}

export function surfaceOf(parts: CodeReferences[]): ModuleSurface {
  const contents = contentsOf(parts);
  return {
    ...contents,
    signatures: contents.signatures.map(({ symbol, parameters, returns, gives, getter }) => ({
      symbol,
      parameters: parameters.map(({ name, type, notPositional }) => ({ name, type, notPositional })),
      returns,
      gives,
      getter,
    })),
    definitions: contents.definitions.filter(({ inBody }) => !inBody),
  };
}

export function tableOf(path: string, system: SymbolTable['system'], surface: ModuleSurface): SymbolTable {
  const entries = new Map<string, Entry>();
  function entryOf(symbol: string): Entry {
    let entry = entries.get(symbol);
    if (entry) return entry;
    entries.set(symbol, (entry = { signatures: [], definitions: [] }));
    // An object literal is known only by its members.
    if (symbol.includes('.')) entryOf(ownerOf(symbol));
    return entry;
  }
  for (const signature of surface.signatures) entryOf(signature.symbol ?? '').signatures.push(signature);
  for (const definition of surface.definitions) entryOf(definition.symbol).definitions.push(definition);
  return { path, system, entries, exports: new Map(surface.exports), wildcards: surface.wildcards };
}

function ownerOf(symbol: string): string {
  return symbol.slice(0, symbol.lastIndexOf('.'));
}
