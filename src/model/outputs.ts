import { type Contract, detailKey, detailReading, withDefaults } from './contract.js';
import { memoize } from './memo.js';

/** An output of a run other than its stdout. */
export interface NamedOutput {
  /** Its key in a snapshot's `outputs`. */
  name: string;
  /** What follows the `+` in its golden file's name. */
  suffix: string;
  /** How it is read and masked. */
  contract: Contract;
}

/** One for each projection, in their order. */
export function namedOutputs(contract: Contract): NamedOutput[] {
  const { cli, exit, volatile, redact, tokenizer } = contract;
  return memoize(contract, 'outputs', () =>
    contract.projections.map((projection, index) => ({
      name: detailKey(projection),
      suffix: `detail${index === 0 ? '' : index + 1}`,
      contract: withDefaults({ cli, exit, volatile, redact, tokenizer, ...detailReading(projection, contract) }),
    })),
  );
}
