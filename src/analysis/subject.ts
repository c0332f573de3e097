import { documentOf } from '../formats/decode.js';
import type { CaseInput } from '../judge/judge.js';
import type { Scale } from '../measure/measure.js';
import type { Contract } from '../model/contract.js';
import { memoize } from '../model/memo.js';
import type { Snapshot } from '../model/snapshot.js';
import { canonicalJson } from '../model/value.js';
import { type Part, partsOf } from './parts.js';
import { type Protection, protectionOf } from './protection.js';

/** A candidate's output, taken apart. */
export interface Subject {
  output: Snapshot;
  /** What a trimmed output would be judged against: the baseline, or else the output itself. */
  reference: Snapshot;
  workload: string;
  /** The working contract, and the baseline's if it differs: a change is judged by both. */
  contracts: Contract[];
  scale: Scale;
  root: Part;
  protection: Protection;
}

/** Outputs that are not in their declared format are taken apart as plain text. */
export function scaleFor({ format, tokenizer }: Contract, ...outputs: Snapshot[]): Scale {
  return { tokenizer, format: outputs.every((output) => documentOf(output, format)) ? format : 'text' };
}

export function subjectOf({ contract, baseContract, base, candidate: output, rerun, workload }: CaseInput): Subject {
  return memoize(output, 'subject', () => {
    const scale = scaleFor(contract, output);
    const isEdited = baseContract && canonicalJson(baseContract) !== canonicalJson(contract);
    const contracts = [contract, ...(isEdited ? [baseContract] : [])].filter(({ format }) => format === scale.format);
    const root = partsOf(output.stdout, scale.format);
    const reference = base && !rerun && documentOf(base, scale.format) ? base : output;
    return {
      output,
      reference,
      workload,
      contracts,
      scale,
      root,
      protection: protectionOf(output, reference, root, contracts, workload),
    };
  });
}
