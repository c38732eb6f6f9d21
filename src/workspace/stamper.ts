import { availableParallelism } from 'node:os';
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { assetPath } from '../assets.ts';
import { stampIn } from './stamps.ts';

const BATCH_FILES = 1000;
/** Fewer files are stamped before a thread has started. */
const FILES_FOR_A_THREAD = 10_000;

/**
 * Stamps a growing list of documents, which is half the work of a sweep. In a large tree a second thread starts at
 * the front while the list grows. This one then works from the back until they meet, so it never waits.
 */
export class Stamper {
  private helper: { worker: Worker; port: MessagePort } | undefined;
  private sent = 0;

  constructor(
    private readonly root: string,
    private readonly documents: readonly { path: string; stamp: string }[],
    private readonly filesForAThread = availableParallelism() > 1 ? FILES_FOR_A_THREAD : Infinity,
  ) {}

  /** Call it whenever the list has grown. */
  offer(): void {
    const { documents } = this;
    if (documents.length < this.filesForAThread) return;
    while (this.sent + BATCH_FILES <= documents.length) {
      const batch = documents.slice(this.sent, (this.sent += BATCH_FILES));
      (this.helper ??= this.start()).port.postMessage(batch.map(({ path }) => path).join('\0'));
    }
  }

  /** Gives every document its stamp. Returns how many of them the second thread made. */
  finish(): number {
    const { root, documents, helper } = this;
    let front = 0;
    for (let back = documents.length; front < back;) {
      const stamps = helper && (receiveMessageOnPort(helper.port)?.message as string[] | undefined);
      for (const stamp of stamps ?? []) this.set(front++, stamp);
      if (stamps) continue;
      for (const end = Math.max(front, back - BATCH_FILES); back > end;)
        this.set(--back, stampIn(root, documents[back]?.path ?? ''));
    }
    return front;
  }

  close(): void {
    this.helper?.port.close();
    void this.helper?.worker.terminate();
  }

  private set(at: number, stamp: string): void {
    const document = this.documents[at];
    if (document) document.stamp = stamp;
  }

  private start() {
    const { port1, port2: port } = new MessageChannel();
    const options = { workerData: { root: this.root, port }, transferList: [port], execArgv: [] };
    const worker = new Worker(assetPath('stamp-worker.js'), options);
    // Whatever it leaves undone is done here.
    worker.on('error', () => undefined).unref();
    return { worker, port: port1 };
  }
}
