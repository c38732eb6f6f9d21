export { endpoints } from './endpoints.ts';
export { trace } from './trace.ts';
