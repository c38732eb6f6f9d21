export { csharpFacts } from './facts.ts';
export { linkCSharp } from './link.ts';
