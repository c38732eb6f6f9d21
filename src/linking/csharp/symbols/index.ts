export { Code, type ResolvedCall } from './code.ts';
export { Symbols } from './symbols.ts';
export { isInterface, type Member, printType, type Type, type TypePart, type TypeSymbol } from './types.ts';
