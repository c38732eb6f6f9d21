/** In the order of their `ContentTypeId`. */
export const CONTENT_TYPES = [
  'Unknown',
  'DomainDocument',
  'SourceCode',
  'Policy',
  'Procedure',
  'Reference',
  'Configuration',
  'Infrastructure',
  'Schema',
  'ApiContract',
  'Spec',
] as const;
