import { type Static, type TProperties, Type } from '@sinclair/typebox';
import { Count, described, oneOf } from './parts.js';
import { Provenance } from './trial.js';

const claim = <T extends TProperties>(description: string, figures: T) =>
  Type.Object(
    {
      status: oneOf(['supported', 'refuted', 'inconclusive', 'unmeasured']),
      reason: Type.String({ description: 'The figures behind the status, in a sentence.' }),
      pairs: described(Count, 'The denominator: the valid pairs.'),
      ...figures,
    },
    { description },
  );

export const Claims = Type.Object({
  mechanism: claim('The candidate showed fewer tokens, hops included.', {
    tokens: Type.Object({ base: Count, candidate: Count }),
    fewer: described(Count, 'The pairs in which the candidate showed fewer.'),
    more: described(Count, 'The pairs in which it showed more.'),
  }),
  quality: claim('The candidate met the facts that the base met.', {
    baseMet: described(Count, 'The facts that the base met, over all pairs.'),
    lost: described(Count, 'Those that the candidate missed.'),
    lostCritical: described(Count, 'Those of them that are critical.'),
    gained: described(Count, 'The facts that the candidate met and the base missed.'),
    supporting: described(Count, 'The facts that the candidate met and that were never met without an output.'),
  }),
  economics: claim('Reported usage fell in every pair.', {
    measured: described(Count, 'The pairs in which both arms reported their usage.'),
    fell: Count,
    rose: Count,
  }),
  authority: claim('Both outputs came from the same call on the same workload, and one consumer ran every arm.', {}),
});

/** What a report says of a trial's result that a migration names. */
export const TrialEvidence = Type.Object({
  file: Type.String({ description: 'The saved result.' }),
  name: Type.String({ description: "The trial's name." }),
  protocolDigest: Type.String(),
  provenance: Provenance,
  claims: Claims,
  conclusion: Type.String({ description: 'The strongest claim that the data supports.' }),
  cases: Type.Array(Type.String(), { description: 'The cases whose outputs the consumer was shown.' }),
  unverified: Type.Array(Type.String(), { description: 'Those that this run did not judge, as under a filter.' }),
});

export type Claims = Static<typeof Claims>;
export type ClaimStatus = Claims['quality']['status'];
export type TrialEvidence = Static<typeof TrialEvidence>;
