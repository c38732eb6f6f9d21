const SCP_STYLE = /^(?:[^@/\s]+@)?([^:/\\\s]{2,}):(?!\/\/)(.+)$/;

/**
 * A remote as `https://host/path`, in lowercase and without credentials or `.git`, so that SSH and HTTPS
 * clones agree. Undefined for a remote that is a local folder.
 */
export function normalizeRepoUrl(remote: string): string | undefined {
  const url = URL.parse(remote.trim().replace(SCP_STYLE, 'ssh://$1/$2'));
  if (!url?.hostname || url.protocol === 'file:') return undefined;
  // An SSH port says nothing about where the same repository is served over HTTPS.
  const host = url.protocol.startsWith('http') ? url.host : url.hostname;
  const segments = url.pathname.split('/').filter(Boolean);
  return ['https:/', host, ...segments]
    .join('/')
    .toLowerCase()
    .replace(/\.git$/, '');
}

/** The last segment of a remote or a folder, which is the default project id. */
export function repositoryName(remote: string): string {
  const segments = remote.toLowerCase().split(/[/\\:]/);
  const names = segments.map((segment) => segment.replace(/\.git$/, '').trim());
  return names.findLast(Boolean) ?? 'project';
}
