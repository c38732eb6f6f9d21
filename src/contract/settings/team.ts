/** The services that a team shares. */
export interface TeamSettings {
  qdrantUrl?: string | undefined;
  qdrantApiKey?: string | undefined;
  /** Search the team's index, and upload nothing. */
  readOnly?: boolean | undefined;
  shards?: number | undefined;
  replicas?: number | undefined;
  registryUrl?: string | undefined;
}
