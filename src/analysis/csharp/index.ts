export { outlineCSharp } from './outline.ts';
export { readResources } from './resources.ts';
