import { codeOf, messageOf } from '../contract/errors.ts';

const ADVICE: [symptom: RegExp, advice: string][] = [
  [
    /Proxy.*407|407.*Proxy|Proxy Authentication/i,
    'The proxy wants a login: write it as http://user:password@host:port',
  ],
  [/Proxy response/, 'The proxy refused the connection; check the proxy and NO_PROXY'],
  [/ENOTFOUND|EAI_AGAIN/, 'That host name is unknown; check the URL, the network and the proxy'],
  [/ECONNREFUSED/, 'Nothing listens there; check the URL and the proxy, and start the server'],
  [/ERR_TLS_CERT_ALTNAME_INVALID/, "The server's certificate is for another host; check the URL"],
  [/CERT_HAS_EXPIRED/, "The server's certificate has expired"],
  [
    /SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/,
    "The server's certificate is not trusted; add its authority to the system's store or to NODE_EXTRA_CA_CERTS",
  ],
  [/ERR_SSL_(WRONG_VERSION|PACKET_LENGTH)/, 'The server does not speak HTTPS; try http:// in the URL'],
  [/TimeoutError|TIMEOUT|ETIMEDOUT/, 'It did not answer in time'],
];

/** Says why a request failed and what to do, in one sentence. `fetch` itself says only "fetch failed". */
export function describeNetworkError(error: unknown): string {
  let cause = error;
  while (cause instanceof Error && cause.cause instanceof Error) cause = cause.cause;
  const code = codeOf(cause) ?? '';
  const message = messageOf(cause).trim() || code;
  const symptoms = `${cause instanceof Error ? cause.name : ''} ${code} ${message}`;
  const advice = ADVICE.find(([symptom]) => symptom.test(symptoms))?.[1];
  // OpenSSL's own messages are a line of addresses and source files.
  return `${advice ?? 'The connection failed'} (${code.startsWith('ERR_SSL') ? code : message}).`;
}
