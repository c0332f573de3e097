import { preview } from '../../compare/preview.js';
import { containsText, proseOf } from '../../compare/select.js';
import type { Draft } from '../../model/draft.js';
import type { Allowance } from '../../model/schemas/migration.js';
import { equalValues, type Value, valueOfLiteral } from '../../model/value.js';
import { containsPhrase } from '../../rules/obligation-missing.js';
import { asText } from '../../rules/shared/requirements.js';
import { shortDigest } from './items.js';
import type { JudgedOutputs } from './outputs.js';

/** What an entry's `to`, `became` or `restatedAs` claims about the candidate that is not so. */
export function falseClaim(
  { to, became, restatedAs }: Allowance,
  { found, became: now }: Pick<Draft, 'found' | 'became'>,
  outputs: JudgedOutputs,
): string | undefined {
  if (to !== undefined && !(found !== undefined && isValue(found, valueOfLiteral(to))))
    return `it declares ${preview(valueOfLiteral(to))}, but it is now ${found === undefined ? 'gone' : preview(found)}`;
  if (became !== undefined && became !== now)
    return `it declares that the value became "${became}"${now ? `, not "${now}"` : ''}`;
  if (restatedAs === undefined) return undefined;
  const text = proseOf(found ?? null);
  const isStated = text
    ? containsPhrase(text, restatedAs)
    : outputs.candidate.some((view) => containsText(view, restatedAs));
  return isStated ? undefined : `the candidate does not say "${restatedAs}" there`;
}

function isValue(value: Value, declared: Value): boolean {
  // YAML reads an unquoted digest of digits as a number.
  return equalValues(value, declared) || asText(value) === asText(declared) || shortDigest(value) === declared;
}
