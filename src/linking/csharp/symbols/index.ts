export { Code } from './code.ts';
export { Symbols } from './symbols.ts';
