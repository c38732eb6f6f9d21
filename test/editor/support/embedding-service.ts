import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

/** An OpenAI-compatible endpoint on a loopback port, which records what it is sent. Its vectors count letters. */
export async function startEmbeddingService() {
  const requests: { authorization?: string; input: string[] }[] = [];
  let held = Promise.resolve();
  const server = createServer(async (request, response) => {
    const input = [((await json(request)) as { input: string | string[] }).input].flat();
    requests.push({ authorization: request.headers.authorization, input });
    await held;
    const data = input.map((text, index) => ({
      index,
      embedding: [...'aeiourst'].map((letter) => text.split(letter).length),
    }));
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ data }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  /** Keeps every answer back until the function that it returns is called. */
  const hold = () => {
    let release!: () => void;
    held = new Promise((resolve) => (release = resolve));
    return release;
  };
  return { url, requests, hold, stop: () => server.close().closeAllConnections() };
}
