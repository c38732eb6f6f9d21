import { Disposable, EventEmitter, Uri, workspace, type TextDocument } from 'vscode';

const SCHEME = 'kindex';

/** Text that is not a file of this workspace: a payload, a report, a teammate's copy. */
export class ReadOnlyDocuments implements Disposable {
  private readonly texts = new Map<string, string>();
  private readonly changed = new EventEmitter<Uri>();
  private readonly listeners = Disposable.from(
    workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: this.changed.event,
      provideTextDocumentContent: (uri) => this.texts.get(uri.toString()),
    }),
    workspace.onDidCloseTextDocument(({ uri }) => this.texts.delete(uri.toString())),
  );

  /** The last segment of `path` names the tab, and its extension picks the language. */
  async open(path: string, text: string): Promise<TextDocument> {
    const uri = Uri.from({ scheme: SCHEME, path: `/${path.replace(/^\/+/, '')}` });
    this.texts.set(uri.toString(), text);
    this.changed.fire(uri);
    return workspace.openTextDocument(uri);
  }

  dispose(): void {
    this.listeners.dispose();
  }
}
