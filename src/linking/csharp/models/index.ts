import type { TypeOutline } from '../../../contract/csharp-outline.ts';
import type { StructuredChunk } from '../../../contract/links.ts';
import type { Linking } from '../linking.ts';
import { has, isClass } from '../symbols/types.ts';
import { pascalCase } from '../words.ts';
import { describeMetadata } from './metadata.ts';
import { readModel } from './model.ts';
import { describeStructure } from './structure.ts';

/** The Structured and Metadata chunks of a class in a model's file. One that holds no data has none. */
export function describeModel(linking: Linking, header: TypeOutline): StructuredChunk[] {
  if (!(isClass(header) || header.kind === 'struct') || has(header, 'static') || has(header, 'private'))
    return [];
  const model = readModel(linking, header);
  if (!model.entity && model.properties.length === 0) return [];
  return [describeStructure(model, linking.symbols), describeMetadata(model, linking.symbols)]
    .filter((description) => description !== undefined)
    .map(({ lines, labels }) =>
      linking.chunk(header, {
        lines,
        labels: { ...labels, PrimaryEntity: header.name, Domain: pascalCase(model.texts.Domain) },
      }),
    );
}
