export interface Prompts {
  query: string;
  document: string;
}

// These families were trained with a prefix on their input, and rank much worse without it.
const FAMILIES: [name: RegExp, prompts: Prompts][] = [
  [
    /coderankembed|nomic-embed-code/i,
    { query: 'Represent this query for searching relevant code: ', document: '' },
  ],
  [/nomic-embed-text/i, { query: 'search_query: ', document: 'search_document: ' }],
  [/\be5-(small|base|large)(?!-instruct)/i, { query: 'query: ', document: 'passage: ' }],
  [/embeddinggemma/i, { query: 'task: code retrieval | query: ', document: 'title: none | text: ' }],
  [
    /bge-(small|base|large)-en|mxbai-embed-large/i,
    { query: 'Represent this sentence for searching relevant passages: ', document: '' },
  ],
];

/** What a model expects before a query and before a document, judged by its name. */
export function promptsFor(model: string): Prompts {
  return FAMILIES.find(([name]) => name.test(model))?.[1] ?? { query: '', document: '' };
}
