import type { MessagePort, Worker } from 'node:worker_threads';
import type { ChannelOptions } from 'birpc';
import { type ErrorKind, KindexError } from '../../contract/errors.ts';

interface Message {
  /** birpc's field for an error. */
  e?: unknown;
  errorKind?: ErrorKind;
}

/** Carries calls between two threads, with no time limit. Cloning would make a `KindexError` a plain `Error`. */
export function channelOver(port: MessagePort | Worker): ChannelOptions & { timeout: number } {
  return {
    post: (message: Message) => port.postMessage(message),
    on: (receive) => port.on('message', receive),
    serialize: (message: Message) =>
      message.e instanceof KindexError ? { ...message, errorKind: message.e.kind } : message,
    deserialize: ({ errorKind, ...message }: Message) =>
      errorKind && message.e instanceof Error
        ? { ...message, e: new KindexError(errorKind, message.e.message) }
        : message,
    bind: 'functions',
    timeout: -1,
  };
}
