import * as z from 'zod';
import { TOOL_NAMES, TOOLS } from '../contract/api/tools.ts';

/** What the extension's manifest must hold under `contributes.languageModelTools`. */
export function languageModelTools() {
  return TOOL_NAMES.map((name) => {
    const { title, description, input } = TOOLS[name];
    const inputSchema = z.toJSONSchema(input, { io: 'input', target: 'draft-7' });
    delete inputSchema.$schema;
    return {
      name: `kindex_${name}`,
      toolReferenceName: `kindex_${name}`,
      displayName: `Kindex: ${title}`,
      modelDescription: description,
      canBeReferencedInPrompt: true,
      inputSchema,
    };
  });
}
