import { REDACTED } from '../compare/redact.js';
import { formatOf } from '../formats/document.js';
import type { Reading } from '../model/contract.js';
import { withEntities, wordsOfKey } from '../model/wording.js';

/** A shorter value may be in an output by chance. */
const SHORTEST_SECRET = 6;

const SECRET_NAME =
  /(key|token|secret|passw(or)?d|passphrase|credential|cookie)s?\b|\b(pass|pat|auth|authorization|bearer|dsn|jwt|webhook|\w+ pwd)\b/;
/** Names that say where a secret is kept, or that use one of those words in another sense. */
const INNOCENT_NAME = /\b(path|file|dir|sock|type|mode|name|(sort|cache|public|primary) key|max \w*\s?tokens)$/;
const ISSUED_TOKEN = /^(gh[pousr]_|github_pat_|glpat-|npm_|sk[-_]|xox[a-z]-|AKIA|AIza|eyJ|-----BEGIN )\S{7}/;
const PASSWORD_IN_ADDRESS = /\/\/[^\s/:@]*:([^\s/]+)@/;

export function isSecretName(name: string): boolean {
  const words = wordsOfKey(name);
  return SECRET_NAME.test(words) && !INNOCENT_NAME.test(words);
}

/** The secrets among some variables, in each spelling in which a program may print them, longest first. */
export function secretsIn(names: readonly string[], env: NodeJS.ProcessEnv = process.env): string[] {
  const values = names.flatMap((name) => {
    const value = env[name]?.trim() ?? '';
    const whole = isSecretName(name) || ISSUED_TOKEN.test(value) ? [value, ...value.split(/\s*\n\s*/)] : [];
    return [...whole, PASSWORD_IN_ADDRESS.exec(value)?.[1] ?? ''];
  });
  const spellings = values
    .filter(({ length }) => length >= SHORTEST_SECRET)
    .flatMap((value) => [
      value,
      JSON.stringify(value).slice(1, -1),
      encodeURIComponent(value),
      withEntities(value),
      Buffer.from(value).toString('base64').replace(/=+$/, ''),
    ]);
  return [...new Set(spellings)].sort((a, b) => b.length - a.length);
}

/** With `reading`, decoded strings go first, so that an escape hides no secret and the output stays in its format. */
export function hideSecrets(text: string, secrets: readonly string[], reading?: Reading): string {
  if (secrets.length === 0) return text;
  const hide = (part: string): string => secrets.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), part);
  return hide((reading && formatOf(reading).mapStrings?.(text, hide)) ?? text);
}
