import { TextDocuments, type Connection } from 'vscode-languageserver/node.js';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Folders } from './folders.ts';

/** Tells each project what its open documents say, and which files the editor saw change. */
export function followDocuments(connection: Connection, folders: Folders): void {
  const documents = new TextDocuments(TextDocument);
  const setUnsaved = (uri: string, text: string | undefined) => {
    for (const { project, path } of folders.holding(uri)) project.setUnsaved(path, text);
  };
  const hint = (uri: string) => {
    for (const { project, path } of folders.holding(uri)) project.hint([path]);
  };

  // The protocol has no dirty flag, so every text is passed on; the engine drops one that matches the disk.
  documents.onDidChangeContent(({ document }) => setUnsaved(document.uri, document.getText()));
  documents.onDidClose(({ document }) => setUnsaved(document.uri, undefined));
  documents.onDidSave(({ document }) => {
    setUnsaved(document.uri, undefined);
    hint(document.uri);
  });
  connection.onDidChangeWatchedFiles(({ changes }) => {
    for (const { uri } of changes) hint(uri);
  });
  folders.onDidOpen(() => {
    for (const document of documents.all()) setUnsaved(document.uri, document.getText());
  });
  documents.listen(connection);
}
