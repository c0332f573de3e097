import { captureOf } from '../../compare/capture.js';
import { detectReading } from '../../formats/detect.js';
import { DEFAULT_WORKLOAD, withDefaults } from '../../model/contract.js';
import type { Capture } from '../../model/snapshot.js';
import { inferContract } from '../inference/infer.js';
import type { Runs } from '../inference/proposal.js';
import { contractText } from './contract-text.js';

/** One output cannot show how long its run took. A labelled duration up to this is taken for measured. */
const LONGEST_RUN_MS = 60_000;

/** The contract file that `init` would write for a command that always printed `bytes`. */
export function contractForSaved(bytes: Buffer, format: string | undefined): string {
  const reading = detectReading([bytes.toString()], [], format);
  const cli = ['saved output'];
  const contract = withDefaults({ cli, ...reading });
  const samples: Runs<Capture>[] = [{ workload: DEFAULT_WORKLOAD, outputs: [captureOf(bytes, 0, contract)] }];
  return contractText({ cli }, inferContract(samples, contract, { now: Date.now(), longestRunMs: LONGEST_RUN_MS }));
}
