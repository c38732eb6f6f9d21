import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type RequestListener, type Server } from 'node:http';
import { type AddressInfo, connect, type Socket } from 'node:net';

/** Starts servers on free loopback ports and sets variables, and undoes both after each test of the suite. */
export function useLoopback() {
  const undo: (() => void)[] = [];
  afterEach(() => {
    for (const step of undo.splice(0).reverse()) step();
  });

  async function listen(server: Server): Promise<number> {
    const sockets: Socket[] = [];
    server.on('connection', (socket) => sockets.push(socket));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    undo.push(() => {
      server.close();
      for (const socket of sockets) socket.destroy();
    });
    return (server.address() as AddressInfo).port;
  }

  async function serve(listener: RequestListener): Promise<string> {
    return `http://127.0.0.1:${await listen(createServer(listener))}`;
  }

  /** A URL at which nothing listens any more. */
  async function closedUrl(): Promise<string> {
    const server = createServer();
    const port = await listen(server);
    await once(server.close(), 'close');
    return `http://127.0.0.1:${port}`;
  }

  /** A proxy that reaches only this machine. With a login, it refuses requests that lack it. */
  async function proxy(login?: string) {
    const seen: string[] = [];
    const allowed = ({ headers }: IncomingMessage) =>
      !login || headers['proxy-authorization'] === `Basic ${btoa(login)}`;
    const server = createServer((incoming, outgoing) => {
      if (!allowed(incoming)) return void outgoing.writeHead(407).end();
      const { method, headers, url = '' } = incoming;
      seen.push(`${method} ${url}`);
      const { port, pathname: path } = new URL(url);
      const onward = request({ host: '127.0.0.1', port, path, method, headers }, (answer) => {
        answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers));
      });
      incoming.pipe(onward);
    });
    server.on('connect', (incoming, client) => {
      if (!allowed(incoming)) return void client.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
      seen.push(`CONNECT ${incoming.url}`);
      const onward = connect(Number(incoming.url?.split(':')[1]), '127.0.0.1');
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      client.on('error', () => onward.destroy()).pipe(onward);
      onward.on('error', () => client.destroy()).pipe(client);
    });
    return { url: `http://127.0.0.1:${await listen(server)}`, seen };
  }

  function setEnvironment(variables: Record<string, string>): void {
    for (const [name, value] of Object.entries(variables)) {
      const before = process.env[name];
      undo.push(() => (before === undefined ? delete process.env[name] : (process.env[name] = before)));
      process.env[name] = value;
    }
  }

  return { listen, serve, closedUrl, proxy, setEnvironment };
}
