import { documentOf, readLeniently } from '../compare/decode.js';
import { outlineOf, PLAIN_TEXT } from '../formats/document.js';
import type { Document } from '../formats/format.js';
import type { Part } from '../formats/outline.js';
import type { CaseInput } from '../judge/judge.js';
import { isSameContract } from '../judge/judge.js';
import type { Scale } from '../measure/measure.js';
import type { Contract } from '../model/contract.js';
import { memoize } from '../model/memo.js';
import type { Snapshot } from '../model/snapshot.js';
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
  document: Document;
  root: Part;
  protection: Protection;
}

/** Outputs that are not in their declared format are taken apart as plain text. */
export function scaleFor(contract: Contract, ...outputs: Snapshot[]): Scale {
  return outputs.every((output) => documentOf(output, contract))
    ? contract
    : { ...PLAIN_TEXT, tokenizer: contract.tokenizer };
}

export function subjectOf({ contract, baseContract, base, candidate: output, rerun, workload }: CaseInput): Subject {
  return memoize(output, 'subject', () => {
    const scale = scaleFor(contract, output);
    const isEdited = baseContract && !isSameContract(baseContract, contract);
    const contracts = [contract, ...(isEdited ? [baseContract] : [])].filter(({ format }) => format === scale.format);
    const document = readLeniently(output, scale);
    const root = outlineOf(document);
    const reference = base && !rerun && documentOf(base, scale) ? base : output;
    return {
      output,
      reference,
      workload,
      contracts,
      scale,
      document,
      root,
      protection: protectionOf(output, reference, root, contracts, workload),
    };
  });
}
