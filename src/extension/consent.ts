import { hostname } from 'node:os';
import { EventEmitter, window, type Memento, type WorkspaceFolder } from 'vscode';
import { plain } from './messages.ts';

interface Answers {
  /** Whether to index a folder that is huge, or that the user has stopped. */
  index?: boolean;
  /** For each origin, whether code may go there. */
  services?: [string, boolean][];
}

/**
 * The user's answers about each folder. They are kept by the editor under the folder's place on disk,
 * because anything inside the folder, its git remote included, can come with a download.
 */
export class Consent {
  private readonly answered = new EventEmitter<void>();
  /** A question that was dismissed is not put again until the window is reloaded. */
  private readonly asked = new Set<string>();
  readonly onDidAnswer = this.answered.event;

  constructor(private readonly memento: Memento) {}

  toIndex(folder: WorkspaceFolder): boolean | undefined {
    return this.read(folder).index;
  }

  setToIndex(folder: WorkspaceFolder, index: boolean): Promise<void> {
    return this.write(folder, { index });
  }

  async askToIndex(folder: WorkspaceFolder): Promise<void> {
    const question = `"${folder.name}" is a very large folder. Should Kindex index it?`;
    const answer = await this.askOnce(folder, question, 'Index', 'Never');
    if (answer !== undefined) await this.setToIndex(folder, answer);
  }

  /** True when every origin is allowed, false when one was refused, and undefined until the user has said. */
  toSend(folder: WorkspaceFolder, origins: string[]): boolean | undefined {
    const services = new Map(this.read(folder).services);
    if (origins.some((origin) => !services.has(origin))) return undefined;
    return origins.every((origin) => services.get(origin));
  }

  setToSend(folder: WorkspaceFolder, origins: string[], allowed: boolean): Promise<void> {
    const services = new Map(this.read(folder).services);
    for (const origin of origins) services.set(origin, allowed);
    return this.write(folder, { services: [...services] });
  }

  async askToSend(folder: WorkspaceFolder, origins: string[]): Promise<void> {
    const question = `May Kindex send the code of "${folder.name}" to ${origins.join(' and ')}? Until you allow it, the code stays on this machine.`;
    const answer = await this.askOnce(folder, question, 'Allow', 'Keep Local');
    if (answer !== undefined) await this.setToSend(folder, origins, answer);
  }

  private async askOnce(folder: WorkspaceFolder, question: string, yes: string, no: string) {
    const key = `${folder.uri.toString()} ${question}`;
    if (this.asked.has(key)) return undefined;
    this.asked.add(key);
    const answer = await window.showWarningMessage(plain(question), yes, no);
    return answer === undefined ? undefined : answer === yes;
  }

  private read(folder: WorkspaceFolder): Answers {
    return this.memento.get(keyOf(folder), {});
  }

  private async write(folder: WorkspaceFolder, answers: Answers): Promise<void> {
    await this.memento.update(keyOf(folder), { ...this.read(folder), ...answers });
    this.answered.fire();
  }
}

/** The editor shares this storage among all the machines that its windows reach. */
function keyOf(folder: WorkspaceFolder): string {
  return `answers.v1 ${hostname()} ${folder.uri.toString()}`;
}
