import type { Signature } from '../../contract/references.ts';
import type { TypeFinding } from './chunk-meta.ts';

const JSDOC_TAG = /@(param|returns?)[ \t]+\{([^{}\n]{1,200})\}(?:[ \t]+\[?([\w$]+)(?![\w$.]))?/g;

/** What a function's own heading says: its annotations, and the types of its default values. */
export function typesInHeading({
  parameters,
  returns,
}: Pick<Signature, 'parameters' | 'returns'>): TypeFinding[] {
  const found: TypeFinding[] = [];
  for (const { name, type, defaultType } of parameters) {
    if (type) found.push({ parameter: name, Type: type, Source: 'Annotation' });
    else if (defaultType) found.push({ parameter: name, Type: defaultType, Source: 'Default' });
  }
  if (returns) found.push({ Type: returns, Source: 'Annotation' });
  return found;
}

/** The types in a JSDoc comment, for what has no annotation. */
export function typesInDoc({ parameters, returns }: Signature, comment: string): TypeFinding[] {
  return [...comment.matchAll(JSDOC_TAG)].flatMap(([, tag, written = '', name]): TypeFinding[] => {
    const Type = written.trim();
    if (!Type) return [];
    if (tag !== 'param') return returns ? [] : [{ Type, Source: 'Doc' }];
    return parameters.some((each) => each.name === name && !each.type)
      ? [{ parameter: name, Type, Source: 'Doc' }]
      : [];
  });
}
