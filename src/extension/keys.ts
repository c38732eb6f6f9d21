import type { SecretStorage } from 'vscode';

export type Service = 'qdrant' | 'model';

/** API keys in secret storage. Each belongs to one origin, so a change of URL never sends it elsewhere. */
export class Keys {
  constructor(private readonly secrets: SecretStorage) {}

  onDidChange(listener: () => void) {
    return this.secrets.onDidChange(listener);
  }

  async get(service: Service, url: string | undefined): Promise<string | undefined> {
    return url === undefined ? undefined : this.secrets.get(`${service} ${originOf(url)}`);
  }

  /** An empty key removes the stored one. */
  async set(service: Service, url: string, key: string): Promise<void> {
    const name = `${service} ${originOf(url)}`;
    await (key ? this.secrets.store(name, key) : this.secrets.delete(name));
  }
}

/** A malformed URL stands for itself: the engine is the one to say what is wrong with it. */
export function originOf(url: string): string {
  return isHttpUrl(url) ? new URL(url).origin : url;
}

export function isHttpUrl(url: string): boolean {
  return /^https?:\/\//i.test(url) && URL.canParse(url);
}
