import { type Static, Type } from '@sinclair/typebox';
import { ContractSchema } from './contract.js';
import { mapOf, NAME_PATTERN, Units, Version } from './parts.js';
import { Sizes } from './report.js';

const Recorded = { exit: Type.Integer(), stdoutDigest: Type.String() };

const LockedCase = Type.Object({
  ...Recorded,
  workloadDigest: Type.String(),
  sizes: Sizes,
  units: Type.Optional(Units),
  /** One entry for each of the contract's projections; null where the view printed no command. */
  details: Type.Optional(Type.Array(Type.Union([Type.Null(), Type.Object(Recorded)]))),
  /** The digest of stderr and of each file, by name. */
  outputs: Type.Optional(mapOf(Type.String())),
});

export const LockSchema = Type.Object({
  version: Version,
  contract: ContractSchema,
  cases: mapOf(LockedCase, { propertyNames: { pattern: NAME_PATTERN } }),
});

export type Lock = Static<typeof LockSchema>;
export type LockedCase = Static<typeof LockedCase>;
