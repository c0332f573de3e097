import { expect, test } from 'vitest';
import { hideSecrets, secretsIn } from '../../src/targets/secrets.js';

const hidden = (env, text, format) => hideSecrets(text, secretsIn(Object.keys(env), env), format && { format });

test.each(['API_KEY', 'NPM_TOKEN', 'npm_config__authToken', 'PGPASSWORD', 'DB_PASS', 'MYSQL_PWD', 'GH_PAT', 'apikey'])(
  '%s holds a secret',
  (name) => {
    expect(hidden({ [name]: 'hunter22' }, 'with hunter22.')).toBe('with <redacted>.');
  },
);

test.each([
  'HOME',
  'PWD',
  'PATH',
  'LANG',
  'SORT_KEY',
  'MAX_TOKENS',
  'TOKENIZER',
  'AUTHOR',
  'SSH_AUTH_SOCK',
  'KEY_FILE',
])('%s does not', (name) => {
  expect(hidden({ [name]: 'priority' }, 'by priority')).toBe('by priority');
});

test.each([
  ['an issued token under any name', { GITHUB: 'ghp_0123456789' }, 'ghp_0123456789', '<redacted>'],
  [
    'the password in an address',
    { DATABASE_URL: 'pg://me:hunter22@db/x' },
    'pg://me:hunter22@db/x',
    'pg://me:<redacted>@db/x',
  ],
  ['one in a query', { TOKEN: 'a+b/c=d&e' }, '?t=a%2Bb%2Fc%3Dd%26e', '?t=<redacted>'],
  ['one in base64', { TOKEN: 'secret-12' }, 'c2VjcmV0LTEy', '<redacted>'],
  ['one line of a key', { KEY: 'first-line\nsecond-line' }, '> second-line', '> <redacted>'],
  ['one behind escapes', { TOKEN: 'a&b/secret' }, '{"t":"a\\u0026b\\/secret"}', '{"t":"<redacted>"}', 'json'],
  ['one in XML', { TOKEN: 'a&b/secret' }, '<t>a&amp;b/secret</t>', '<t>&lt;redacted&gt;</t>', 'xml'],
  ['not a switch', { USE_TOKEN: 'true' }, 'true', 'true'],
])('it hides %s', (_, env, text, expected, format) => {
  expect(hidden(env, text, format)).toBe(expected);
});
