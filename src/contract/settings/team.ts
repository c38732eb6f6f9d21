/** The services that a team shares. */
export interface TeamSettings {
  qdrantUrl?: string | undefined;
  qdrantApiKey?: string | undefined;
  /** Search the team's index, and upload nothing. */
  readOnly?: boolean | undefined;
  /** These two apply when a store's collection is created. */
  shards?: number | undefined;
  replicas?: number | undefined;
  /** How long Qdrant may stay away before a run fails. By default, 30. */
  patienceSeconds?: number | undefined;
  /** Where facet entries are posted after a run. */
  registryUrl?: string | undefined;
}
