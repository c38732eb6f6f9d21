import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import tls from 'node:tls';
import { promisify } from 'node:util';

const LINUX_BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/ssl/cert.pem',
];
const LIST_WINDOWS_ROOTS =
  'Get-ChildItem Cert:\\CurrentUser\\Root | ForEach-Object { ' +
  "'-----BEGIN CERTIFICATE-----'; [Convert]::ToBase64String($_.RawData, 1); '-----END CERTIFICATE-----' }";
const CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

/** Trusts Node's own authorities, the system's, and those that the usual variables name. */
export async function trustedContext(): Promise<tls.SecureContext> {
  const named = [process.env.NODE_EXTRA_CA_CERTS, process.env.SSL_CERT_FILE].filter((path) => path != null);
  // A store that is absent or unreadable adds nothing; a certificate that it lacks is reported when met.
  const stores = await Promise.allSettled([
    ...systemStores(),
    ...named.map((path) => readFile(path, 'utf8')),
  ]);
  const found = stores.flatMap((store) =>
    store.status === 'fulfilled' ? (store.value.match(CERTIFICATE) ?? []) : [],
  );
  return tls.createSecureContext({ ca: [...new Set([...tls.rootCertificates, ...found])] });
}

function systemStores(): Promise<string>[] {
  // Node reads the system's store itself from 22.15 on.
  const { getCACertificates } = tls as { getCACertificates?: (store: 'system') => string[] };
  if (getCACertificates) return [Promise.resolve(getCACertificates('system').join('\n'))];
  switch (process.platform) {
    case 'darwin':
      return [
        output('/usr/bin/security', 'find-certificate', '-a', '-p', '/Library/Keychains/System.keychain'),
      ];
    case 'win32': {
      // The full path, because Windows would look in the current folder first, and that is the user's clone.
      const shell = `${process.env.SystemRoot ?? 'C:\\Windows'}\\System32\\WindowsPowerShell\\v1.0\\powershell.exe`;
      return [output(shell, '-NoProfile', '-NonInteractive', '-Command', LIST_WINDOWS_ROOTS)];
    }
    default:
      return LINUX_BUNDLES.map((path) => readFile(path, 'utf8'));
  }
}

async function output(program: string, ...parameters: string[]): Promise<string> {
  const options = { maxBuffer: 16 * 1024 * 1024, timeout: 10_000, windowsHide: true };
  return (await promisify(execFile)(program, parameters, options)).stdout;
}
