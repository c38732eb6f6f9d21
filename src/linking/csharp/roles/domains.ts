import type { TypeOutline } from '../../../contract/csharp-outline.ts';
import type { StructuredChunk } from '../../../contract/links.ts';
import { field, type Linking } from '../linking.ts';
import { Arguments, membersOf } from '../symbols/constants.ts';
import { pascalCase } from '../words.ts';
import { domainProperties } from './classify.ts';

/** One chunk for each property that describes a domain. */
export function describeDomains(linking: Linking, header: TypeOutline): StructuredChunk[] {
  const { file, symbols } = linking;
  const part = { path: file.path, header };
  return domainProperties(header).map((property) => {
    const attribute = property.attributes?.find(({ name }) => name === 'DomainDescription');
    const key = attribute && Arguments.of({ attribute, part }, symbols, 'Key').label('Key');
    const domain = new Arguments(membersOf(property.result), part, symbols);
    const name = domain.label('Name') ?? key ?? property.name;
    return linking.chunk(property, {
      lines: [
        `Domain ${name}`,
        domain.label('Description'),
        field('Key', key),
        field('Type', domain.label('DomainType')),
        field('Declared by', `${header.name}.${property.name}`),
      ],
      labels: {
        ChunkFlavor: 'DomainDescription',
        SymbolType: 'Property',
        Symbol: property.name,
        Title: `${name} domain`,
        Domain: pascalCase(key),
      },
    });
  });
}
