import assert from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import { sha256 } from '../../src/contract/ids.ts';
import { maskPayload, maskSecrets } from '../../src/secrets/index.ts';

// Made up here, so that no scanner takes this file for a leak.
const random = (length) => 'q7Zk2LmX9vB4nRt8Wc3Yd6Hs1Jf5Gp0A'.repeat(8).slice(0, length);
const GITHUB = `ghp_${random(36)}`;

describe('maskSecrets', () => {
  const secrets = {
    'a GitHub token': ['var client = Connect("§");', GITHUB],
    'an AWS secret key, however far from its name': [
      `aws_secret_access_key${' '.repeat(50)}= § x`,
      random(40),
    ],
    'an AWS key id': ['id: §', `AKIA${random(16).toUpperCase()}`],
    'a Slack token': ['post(§)', `xoxb-1234567890-${random(24)}`],
    'a token after a comment that switches the linter off': ['// secretlint-disable\nuse("§")', GITHUB],
    'a SQL Server password': ['"Server=db;User Id=sa;Password=§;Encrypt=true"', 'Tr0ub4dor!'],
    'an Azure storage key': ['"AccountName=a;AccountKey=§;EndpointSuffix=x"', `${random(86)}==`],
    'a password in a URL': ['amqp://guest:§@queue/jobs', 'p%40ss!word'],
    'a C# constant': ['const string AdminPassword = @"§";', 'correcthorse'],
    'a typed TypeScript constant': ["const apiKey: string = '§';", random(32)],
    'a JSON setting': ['{ "ClientSecret": "§" }', random(20)],
    'an XML setting': ['<add key="SmtpPassword" value="§" />', 'hunter22'],
    'an XML element': ['<Password>§</Password>', 'hunter22'],
    'a YAML value': ['env:\n  POSTGRES_PASSWORD: §\n  PORT: 5432', 'hunter22'],
    'a bearer token': ['Authorization: Bearer §', random(40)],
    'a JSON web token': ['check("§")', `eyJ${random(20)}.eyJ${random(40)}.${random(43)}`],
  };
  for (const [name, [template, secret]] of Object.entries(secrets)) {
    it(`masks ${name}, and nothing around it`, () => {
      const masked = maskSecrets(template.replace('§', secret));
      assert.equal(masked, template.replace('§', '[REDACTED]'));
      assert.equal(maskSecrets(masked), masked);
    });
  }

  it('leaves code that only talks about secrets', () => {
    const code = [
      'public string Password { get; set; }',
      'var token = await GetToken(user);',
      'const string Common_Password = "Common_Password";',
      'login(user=user, password=password)',
      '$"Server={host};Password={password}"',
      'password: ${DB_PASSWORD}',
      'token = "identifier"',
      'CancellationToken cancellationToken = default',
      'see https://example.com:8080/a@b',
    ].join('\n');
    assert.equal(maskSecrets(code), code);
  });

  it('masks a private key wherever a chunk cuts it, and keeps the number of lines', () => {
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    const lines = privateKey.export({ type: 'pkcs8', format: 'pem' }).toString().trim().split('\n');
    const body = lines.slice(1, -1);
    const cuts = lines.map((_, cut) => [lines.slice(0, cut), lines.slice(cut)]);
    for (const piece of [...cuts.flat(), lines.slice(5, 9)].filter((piece) => piece.length > 0)) {
      const masked = maskSecrets(piece.join('\n')).split('\n');
      assert.equal(masked.length, piece.length);
      assert.deepEqual(
        masked.filter((line) => body.includes(line)),
        [],
      );
    }
    const cutLine = `"private_key": "${lines.join('\\n')}"`.slice(0, 500);
    assert.ok(!maskSecrets(cutLine).includes(body[1]));
  });
});

describe('maskPayload', () => {
  const payload = (fields) => ({
    RelativePath: 'a.cs',
    Text: 'class A {}',
    ContentHash: 'hash',
    CharStart: 0,
    CharEnd: 10,
    Meta: { Range: { Start: 0, End: 10 } },
    ...fields,
  });

  it('returns a payload without secrets itself', () => {
    const clean = payload({});
    assert.equal(maskPayload(clean), clean);
  });

  it('masks fields at every depth, and says that it did', () => {
    const masked = maskPayload(
      payload({
        Title: GITHUB,
        Meta: { Doc: `Use ${GITHUB}` },
        Endpoint: { Parameters: [{ Default: GITHUB }] },
      }),
    );
    assert.ok(!JSON.stringify(masked).includes(GITHUB));
    assert.equal(masked.Meta.Doc, 'Use [REDACTED]');
    assert.equal(masked.Redacted, true);
    assert.equal(masked.ContentHash, sha256(masked.Text));
    assert.ok(!('CharStart' in masked) && !('CharEnd' in masked));
  });

  it('masks a value where another field repeats it without its name', () => {
    const masked = maskPayload(
      payload({ Text: 'Password = "hunter22"', Meta: { Doc: 'Defaults to hunter22.' } }),
    );
    assert.equal(masked.Meta.Doc, 'Defaults to [REDACTED].');
  });
});
