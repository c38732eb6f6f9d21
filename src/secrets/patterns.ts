import type { Span } from './mask.ts';

// What Secretlint leaves: secrets known only by the name beside them, and keys cut by a chunk's edge.
// Each pattern's first group is the secret. Every repetition is bounded or cannot be retried.

const PASSWORD = '(?:password|passwd|passphrase|pwd|secret)';
const KEY = '(?:token|(?:api|access|account|secret|private|signing|license|auth)[_.-]?key)';
const ASSIGNED = String.raw`["'\]]{0,2}(?:: ?(?:string|str|&str|String))?[ \t]{0,40}(?::=|=>|[:=])[ \t]{0,40}`;
const XML_VALUE = String.raw`(?:"\s{1,40}value=)`;
/** `${NAME}`, `{0}`, `%s`, `<your key>` and `#{name}` stand for a secret that is kept elsewhere. */
const NOT_PLACEHOLDER = String.raw`(?![{<%*]|[$#][{(]|\$[A-Z_]{2,60}(?:["';&\s]|$))`;
/** A string such as "user.password" or "PasswordLabel" names a thing. */
const NOT_NAME = String.raw`(?![a-z_.:/-]{0,60}${PASSWORD}[a-z_.:/-]{0,60}["'<])`;
const HAS_DIGIT = String.raw`(?=[^\s"'<]{0,200}\d)`;
const BASE64_LINE = String.raw`[ \t"'+]{0,40}[A-Za-z0-9+/]{60,80}={0,2}(?:\\n)?[ "'+,]{0,4}`;

const PATTERNS = [
  // Connection strings and query strings.
  String.raw`[;"'?&] ?(?:password|pwd|accountkey|sharedaccesskey|client_?secret|access_token|api_?key|sig)=${NOT_PLACEHOLDER}([^;"'&\s]{4,500})`,
  String.raw`://[^\s:/@"']{0,100}:${NOT_PLACEHOLDER}([^\s/@"']{3,200})@`,
  // Quoted values in code, JSON and XML.
  String.raw`${PASSWORD}(?:${ASSIGNED}|${XML_VALUE})@?["']${NOT_PLACEHOLDER}${NOT_NAME}([^\s"']{4,500})(?=["']|$)`,
  String.raw`${KEY}(?:${ASSIGNED}|${XML_VALUE})@?["']${NOT_PLACEHOLDER}${HAS_DIGIT}([^\s"']{12,500})(?=["']|$)`,
  String.raw`<\w{0,40}(?:${PASSWORD}|${KEY})>${NOT_PLACEHOLDER}${NOT_NAME}([^\s<]{4,500})</`,
  // Bare values in YAML, INI and shell.
  String.raw`(?:${PASSWORD}|${KEY})[ \t]{0,40}[:=][ \t]{0,40}${NOT_PLACEHOLDER}${HAS_DIGIT}([^\s"'()[\]<>;,.]{6,500})(?=[ \t]{0,40}(?:$|#))`,
  // Tokens with a shape of their own.
  String.raw`\bBearer ${HAS_DIGIT}([\w.~+/-]{20,2000}={0,2})`,
  String.raw`(?<![\w-])(eyJ[\w-]{10,2000}\.eyJ[\w.-]{10,8000})`,
  String.raw`(?<![\w-])([sr]k_(?:live|test)_\w{16,200}|AIza[\w-]{35})`,
  // The start of a private key, and lines from its middle or end.
  String.raw`PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn]){0,40}([A-Za-z0-9+/]{16}[A-Za-z0-9+/=\\\s]*)`,
  String.raw`^((?:${BASE64_LINE}\n)+${BASE64_LINE}$(?:\n[ \t]{0,40}[A-Za-z0-9+/]{1,60}={0,2}$)?)`,
  String.raw`^[ \t]{0,40}((?:[A-Za-z0-9+/]{60,80}\n[ \t]{0,40})?[A-Za-z0-9+/=]{1,80})\n[ \t]{0,40}-----END [A-Z ]{0,20}PRIVATE KEY`,
].map((source) => new RegExp(source, 'dgim'));

export function findWithPatterns(text: string): Span[] {
  return PATTERNS.flatMap((pattern) =>
    [...text.matchAll(pattern)].flatMap((match) => match.indices?.slice(1, 2) ?? []),
  );
}
