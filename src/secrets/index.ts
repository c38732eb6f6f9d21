export { maskSecrets } from './mask.ts';
export { maskPayload } from './payload.ts';
