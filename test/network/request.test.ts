import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describeNetworkError, request } from '../../src/network/index.ts';
import { proxiesOf } from '../../src/network/proxies.ts';
import { useLoopback } from './loopback.ts';

const text = async (url: string, settings = {}) => (await request(url, {}, settings)).text();
const failure = (url: string, settings = {}) => text(url, settings).catch(describeNetworkError);

describe('network requests', () => {
  const { listen, serve, closedUrl, proxy, setEnvironment } = useLoopback();
  const hello = () => serve((_, response) => response.end('hello'));
  const proxyLoopbackToo = () => setEnvironment({ no_proxy: '<-loopback>' });

  it('goes through the proxy that the variables name', async () => {
    const [url, gateway] = await Promise.all([hello(), proxy()]);
    proxyLoopbackToo();
    setEnvironment({ http_proxy: gateway.url });
    assert.equal(await text(`${url}/a`), 'hello');
    assert.deepEqual(gateway.seen, [`GET ${url}/a`]);
  });

  it('prefers the setting to the variables, and logs in', async () => {
    const [url, gateway] = await Promise.all([hello(), proxy('ann:p@ss')]);
    proxyLoopbackToo();
    setEnvironment({ http_proxy: await closedUrl() });
    assert.equal(await text(url, { proxy: gateway.url.replace('//', '//ann:p%40ss@') }), 'hello');
    assert.match(await failure(url, { proxy: gateway.url }), /proxy wants a login/);
  });

  it('reaches this machine, and the hosts of NO_PROXY and of the setting, directly', async () => {
    const [url, gateway] = await Promise.all([hello(), proxy()]);
    assert.equal(await text(url, { proxy: gateway.url }), 'hello');
    setEnvironment({ no_proxy: '<-loopback>, 127.0.0.1' });
    assert.equal(await text(url, { proxy: gateway.url }), 'hello');
    proxyLoopbackToo();
    assert.equal(await text(url, { proxy: gateway.url, noProxy: ['127.0.0.1'] }), 'hello');
    assert.deepEqual(gateway.seen, []);
  });

  it('reads the variables as people write them', () => {
    const variables = { HTTPS_PROXY: ' gateway:8080', all_proxy: 'socks5://socks:1080', NO_PROXY: 'a, *' };
    assert.deepEqual(proxiesOf({}, variables), {
      httpProxy: 'socks5://socks:1080',
      httpsProxy: 'http://gateway:8080',
      noProxy: '*',
    });
  });

  it('names a malformed proxy without repeating its password', () => {
    assert.throws(() => proxiesOf({}, { HTTPS_PROXY: 'http://ann:secret@' }), {
      message: "HTTPS_PROXY is not a proxy's URL. Write it as http://host:port.",
    });
  });

  it('says why a connection failed', async () => {
    assert.match(await failure(await closedUrl()), /Nothing listens there/);
    assert.match(await failure((await hello()).replace('http', 'https')), /does not speak HTTPS/);
  });

  describe('over TLS', () => {
    let folder: string;
    before(function () {
      folder = mkdtempSync(join(tmpdir(), 'kindex-tls-'));
      const command =
        'req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -days 2 -subj /CN=kindex ' +
        '-addext subjectAltName=IP:127.0.0.1';
      try {
        execFileSync('openssl', command.split(' '), { cwd: folder, stdio: 'ignore' });
      } catch (error) {
        if (process.env.CI) throw error;
        console.warn('Skipped: these tests need openssl to make a certificate.');
        this.skip();
      }
    });
    after(() => rmSync(folder, { recursive: true }));

    async function secureHello() {
      const [key, cert] = ['key.pem', 'cert.pem'].map((name) => readFileSync(join(folder, name)));
      return `127.0.0.1:${await listen(createServer({ key, cert }, (_, response) => response.end('hello')))}`;
    }

    it('refuses an unknown authority, and says how to trust it', async () => {
      assert.match(await failure(`https://${await secureHello()}`), /not trusted.*NODE_EXTRA_CA_CERTS/);
    });

    it("trusts the system's certificate file, directly and through a tunnel", async () => {
      const [host, gateway] = await Promise.all([secureHello(), proxy()]);
      setEnvironment({ SSL_CERT_FILE: join(folder, 'cert.pem') });
      assert.equal(await text(`https://${host}`, { proxy: gateway.url }), 'hello');
      proxyLoopbackToo();
      assert.equal(await text(`https://${host}`, { proxy: gateway.url }), 'hello');
      assert.deepEqual(gateway.seen, [`CONNECT ${host}`]);
    });

    it('says when the tunnel wants a login', async () => {
      const [host, gateway] = await Promise.all([secureHello(), proxy('ann:pass')]);
      proxyLoopbackToo();
      assert.match(await failure(`https://${host}`, { proxy: gateway.url }), /proxy wants a login/);
    });
  });
});
