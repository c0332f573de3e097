import { decode, documentOf } from '../../compare/decode.js';
import { digestOf } from '../../compare/digest.js';
import { stableText } from '../../compare/view.js';
import { type Contract, exitFor, mayBeSilent } from '../../model/contract.js';
import { detailOutputs, guardedAmong } from '../../model/outputs.js';
import type { TriedCase } from '../../model/schemas/trial-result.js';
import type { Snapshot } from '../../model/snapshot.js';
import { canonicalJson } from '../../model/value.js';
import type { CapturedCase } from '../capture.js';

/** What one arm can be shown: redacted, and with no machine path that would tell the sides apart. */
export interface TrialOutput {
  view: string;
  /** One for each hop. */
  details: string[];
}

export interface CaseOutputs {
  tried: TriedCase;
  base: TrialOutput;
  candidate: TrialOutput;
  /** The candidate's. */
  contract: Contract;
  redact: string[];
}

/** The keys of a contract that make the call. `cli` only says how to start the program. */
const CALL_KEYS = ['args', 'stdin', 'env', 'request', 'params', 'call', 'arguments'] as const;

/** Both sides of a case, or why one of them is of no use. */
export function outputsOf({ id, input, workload }: CapturedCase): CaseOutputs | { unusable: string } {
  const { contract, baseContract = contract, base, candidate, rerun, circumstances = [] } = input;
  if (!base) {
    const cause = circumstances.map(({ message }) => message).join(' ') || 'Choose a baseline that has this case.';
    return { unusable: `The baseline has no output for ${id}. ${cause}` };
  }
  const [baseFault, candidateFault] = [
    faultOf(base, baseContract, workload.name),
    faultOf(candidate, contract, workload.name),
  ];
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

function faultOf(snapshot: Snapshot, contract: Contract, workload: string): string | undefined {
  const [{ format }, exit] = [contract, exitFor(contract, workload)];
  if (snapshot.aborted) return snapshot.aborted;
  if (snapshot.exit !== exit && snapshot.stdout.trim() === '')
    return `it printed nothing, and ended with exit code ${snapshot.exit}`;
  if (snapshot.stdout === '' && mayBeSilent(contract, workload)) return undefined;
  const decoded = decode(snapshot, contract);
  return 'broken' in decoded ? `${decoded.broken}, so it is not ${format}` : undefined;
}

/** The digest leaves volatile values out, or no trial could ever resume. */
function sideOf(snapshot: Snapshot, contract: Contract): { output: TrialOutput; digest: string } {
  const distinct = new Map(detailOutputs(contract).map(({ name, contract: own }) => [name, own]));
  const details = [...distinct].flatMap(([name, own]) => {
    const capture = snapshot.outputs?.[name];
    const hasWorked = capture && documentOf(capture, own) && (capture.exit === 0 || capture.exit === snapshot.exit);
    return hasWorked ? { text: capture.stdout, stable: stableText(capture, own) } : [];
  });
  // A consumer of a command that guards them reads stderr and the files too.
  const guarded = guardedAmong(contract, Object.keys(snapshot.outputs ?? {})).flatMap(({ name, contract: own }) => {
    const capture = snapshot.outputs?.[name];
    return capture?.stdout ? { text: `\n[${name}]\n${capture.stdout}`, stable: stableText(capture, own) } : [];
  });
  return {
    output: {
      view: snapshot.stdout + guarded.map(({ text }) => text).join(''),
      details: details.map(({ text }) => text),
    },
    digest: digestOf(
      canonicalJson([stableText(snapshot, contract), ...[...details, ...guarded].map(({ stable }) => stable)]),
    ),
  };
}
