import { decode, documentOf } from '../../compare/decode.js';
import { digestOf } from '../../compare/digest.js';
import { stableText } from '../../compare/view.js';
import type { Contract } from '../../model/contract.js';
import { namedOutputs } from '../../model/outputs.js';
import type { TriedCase } from '../../model/schemas/trial-result.js';
import type { Snapshot } from '../../model/snapshot.js';
import { canonicalJson } from '../../model/value.js';
import type { CapturedCase } from '../capture.js';

/** What one arm can be shown: redacted, and with no machine path that would tell the sides apart. */
export interface Output {
  view: string;
  /** One for each hop. */
  details: string[];
}

export interface CaseOutputs {
  tried: TriedCase;
  base: Output;
  candidate: Output;
  /** The candidate's. */
  contract: Contract;
  redact: string[];
}

/** The keys of a contract that make the call. `cli` only says how to start the program. */
const CALL_KEYS = ['args', 'stdin', 'env'] as const;

/** Both sides of a case, or why one of them is of no use. */
export function outputsOf({ id, input, workload }: CapturedCase): CaseOutputs | { unusable: string } {
  const { contract, baseContract = contract, base, candidate, rerun, circumstances = [] } = input;
  if (!base) {
    const cause = circumstances.map(({ message }) => message).join(' ') || 'Choose a baseline that has this case.';
    return { unusable: `The baseline has no output for ${id}. ${cause}` };
  }
  const [baseFault, candidateFault] = [faultOf(base, baseContract), faultOf(candidate, contract)];
  if (baseFault || candidateFault) {
    const side = baseFault ? 'baseline' : 'candidate';
    return {
      unusable: `The ${side}'s output for ${id} is unusable: ${baseFault ?? candidateFault}. See \`contract check ${id}\`.`,
    };
  }

  // A base that is run live prints afresh what only the working contract may call volatile.
  const before = sideOf(base, { ...baseContract, volatile: [...baseContract.volatile, ...contract.volatile] });
  const after = sideOf(candidate, contract);
  const differences = [
    ...CALL_KEYS.filter((key) => canonicalJson(baseContract[key]) !== canonicalJson(contract[key])),
    ...(rerun ? ['workload'] : []),
  ];
  return {
    tried: {
      id,
      workloadDigest: workload.digest,
      base: before.digest,
      candidate: after.digest,
      tokenizer: contract.tokenizer,
      differences,
    },
    base: before.output,
    candidate: after.output,
    contract,
    redact: [...baseContract.redact, ...contract.redact],
  };
}

function faultOf(snapshot: Snapshot, contract: Contract): string | undefined {
  const { format, exit } = contract;
  if (snapshot.aborted) return snapshot.aborted;
  if (snapshot.exit !== exit && snapshot.stdout.trim() === '')
    return `it printed nothing, and ended with exit code ${snapshot.exit}`;
  const decoded = decode(snapshot, contract);
  return 'broken' in decoded ? `${decoded.broken}, so it is not ${format}` : undefined;
}

/** The digest leaves volatile values out, or no trial could ever resume. */
function sideOf(snapshot: Snapshot, contract: Contract): { output: Output; digest: string } {
  const distinct = new Map(namedOutputs(contract).map(({ name, contract: own }) => [name, own]));
  const details = [...distinct].flatMap(([name, own]) => {
    const capture = snapshot.outputs?.[name];
    const hasWorked = capture && documentOf(capture, own) && (capture.exit === 0 || capture.exit === own.exit);
    return hasWorked ? { text: capture.stdout, stable: stableText(capture, own) } : [];
  });
  return {
    output: { view: snapshot.stdout, details: details.map(({ text }) => text) },
    digest: digestOf(canonicalJson([stableText(snapshot, contract), ...details.map(({ stable }) => stable)])),
  };
}
