import type { ClaimStatus, Claims, TrialEvidence } from '../model/schemas/trial-claims.js';
import { listed } from '../model/wording.js';
import type { LabelledPhrase } from './page.js';

const CLAIMS = ['mechanism', 'quality', 'economics', 'authority'] as const;

/** Each claim with its status and its reason. */
export function claimRows(claims: Claims): [string, ClaimStatus, string][] {
  return CLAIMS.map((name) => [name, claims[name].status, claims[name].reason]);
}

/** For the review of the migration that names the trial. */
export function trialFacts({ name, cases, unverified, claims, conclusion }: TrialEvidence): LabelledPhrase[] {
  const match =
    unverified.length > 0 ? `not compared with this run for ${listed(unverified)}` : 'of these very outputs';
  return [
    ['Trial', `${name} on ${listed(cases)}, ${match}. ${conclusion}`],
    ...claimRows(claims).map(([claim, status, reason]): LabelledPhrase => [`Trial's ${claim}`, `${status}. ${reason}`]),
  ];
}
