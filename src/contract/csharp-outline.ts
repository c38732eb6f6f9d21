/** What linking needs of one C# file, so that nothing later needs its syntax tree. */
export type CSharpOutline = Record<string, unknown>;
