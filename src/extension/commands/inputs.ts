import { window, workspace } from 'vscode';
import { KindexError } from '../../contract/errors.ts';
import { isHttpUrl, originOf } from '../keys.ts';

/** A command that is hidden in Restricted Mode can still be run, so each one checks. */
export function requireTrust(): void {
  if (!workspace.isTrusted)
    throw new KindexError('usage', 'Kindex uses no service in Restricted Mode. Trust this workspace first.');
}

export async function askForUrl(
  title: string,
  prompt: string,
  value: string | undefined,
): Promise<string | undefined> {
  const url = await window.showInputBox({
    title,
    prompt,
    value,
    ignoreFocusOut: true,
    validateInput: (typed) => {
      if (!isHttpUrl(typed.trim())) return 'Enter a URL that starts with http:// or https://.';
      const { username, password } = new URL(typed);
      return username || password
        ? 'Leave credentials out of the URL. The key is asked for next.'
        : undefined;
    },
  });
  return url?.trim();
}

/** An empty answer means that the service needs no key. */
export async function askForKey(
  title: string,
  url: string,
  stored: string | undefined,
): Promise<string | undefined> {
  const key = await window.showInputBox({
    title,
    prompt: `The API key for ${originOf(url)}, if it needs one. It is kept in secret storage.`,
    value: stored,
    password: true,
    ignoreFocusOut: true,
  });
  return key?.trim();
}
