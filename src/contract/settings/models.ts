/** Where models come from and run. */
export interface ModelSettings {
  /** Where downloaded models are kept. By default, the user's cache folder. */
  folder?: string | undefined;
  /** The endpoint of an embedding service. */
  url?: string | undefined;
  apiKey?: string | undefined;
  reranker?: string | undefined;
  sparse?: string | undefined;
}

export interface NetworkSettings {
  /** Takes the place of the proxy variables. */
  proxy?: string | undefined;
}
