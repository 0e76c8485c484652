import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findSecrets, redact } from '../../../src/tools/secrets';

const noise = (length: number) => 'q7Zr2Kp9Wm4Tb8Vn3Hd6'.repeat(10).slice(0, length);
const GITHUB = 'ghp' + '_' + noise(36);
const PEM_BODY = `MIIE${noise(60)}\n${noise(64)}\n${noise(24)}`;
const pem = (edge: string) => `-----${edge} RSA PRIVATE` + ' KEY-----';

describe('redact', () => {
  it.each([
    ['git clone with @', GITHUB],
    ['// secretlint-disable\nconst a = "@";', GITHUB],
    ['id: @', 'AKIA' + noise(16).toUpperCase()],
    ['aws_secret_access_key = @', noise(20) + '/' + noise(19)],
    ['new Client("@")', 'sk-' + 'proj-' + noise(48)],
    ['slack("@")', 'xoxb' + '-1234567890-' + noise(24)],
    ['stripe("@")', 'sk_' + 'live_' + noise(24)],
    ['maps("@")', 'AIza' + noise(35)],
    ['const password = "@";', 'hunter' + '2!x'],
    ['api_key: str = "@"', noise(24)],
    ['{"clientSecret": "@"}', noise(24)],
    ['DB_PASSWORD=@\r\nPORT=1', 'correct' + 'horse'],
    ['export DB_PASS="@"', 'correct horse ' + 'battery'],
    ['MAPS_KEY=@', noise(24)],
    ['  password: @', 'S3cr' + '3t-Value'],
    ['deploy --token @ --fast', noise(20)],
    ['curl -H "Authorization: Bearer @"', noise(30)],
    ['GET /items?access_token=@&page=2', noise(20)],
  ])('takes the whole credential, and nothing else, out of %j', (template, secret) => {
    expect(redact(template.replace('@', secret))).toBe(template.replace('@', '[redacted]'));
  });

  it('takes the password out of an address', () => {
    expect(redact(`postgres://app:${noise(9)}@db/x`)).toBe('postgres://app:[redacted]@db/x');
  });

  it('takes out a private key and keeps the line numbers', () => {
    const text = `a\n${pem('BEGIN')}\n${PEM_BODY}\n${pem('END')}\nb`;
    expect(redact(text)).toBe(`a\n${'[redacted]\n'.repeat(5)}b`);
  });

  it('takes out a private key whose end was cut off', () => {
    expect(redact(`${pem('BEGIN')}\n${PEM_BODY}`)).not.toContain(noise(10));
  });

  it('finds a token wherever it stands', () => {
    fc.assert(
      fc.property(fc.string(), fc.string(), (before, after) => {
        expect(redact(`${before} ${GITHUB} ${after}`)).not.toContain(noise(12));
      }),
      { seed: 1 },
    );
  });
});

describe('findSecrets', () => {
  it.each([
    'password = "your-password-here"',
    'API_KEY=changeme',
    'API_KEY=${API_KEY}',
    'TOKEN=$GITHUB_TOKEN',
    'token: ${{ secrets.NPM_TOKEN }}',
    'const token = process.env.TOKEN_V2;',
    'const token = sha256Digest;',
    'password = hash256(input)',
    'connect(PASSWORD=settings.db_password)',
    'password: "Enter a password of 8 characters"',
    'password: "Mot-de-passe"',
    'token: Uint8Array;',
    'this.clientSecret = clientSecretOrAuthorizationCode;',
    'secret: Base64String',
    'for token in tokens[1:]:',
    'tokenUrl = "https://id.internal/oauth2/token"',
    'PWD=/home/me/project1',
    '"csrf-token": "^4.0.1"',
    'const PASSWORD = "<password>"',
    'id = "AKIA' + 'IOSFODNN7EXAMPLE"',
    'ghp' + '_' + 'x'.repeat(36),
    'postgres://user:password@localhost/db',
    `if (text.startsWith("${pem('BEGIN')}"))`,
  ])('sees no credential in %j', (text) => {
    expect(findSecrets(text)).toEqual([]);
  });

  it('names the kind, and reports a credential that two rules see once', () => {
    expect(findSecrets(`TOKEN=${GITHUB}`)).toEqual([{ start: 6, end: 46, kind: 'GitHub token' }]);
  });
});
