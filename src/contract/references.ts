/** One file's imports and calls, with the names still unresolved. */
export type References = Record<string, unknown>;
