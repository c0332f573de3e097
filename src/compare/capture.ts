import { isUtf8 } from 'node:buffer';
import type { Contract, Reading } from '../model/contract.js';
import type { Capture } from '../model/snapshot.js';
import { redactOutput } from './redact.js';

/** Turns what was printed, or saved, into what is compared and stored. */
export function captureOf(
  bytes: Buffer,
  exit: number | null,
  contract: Reading & Pick<Contract, 'redact'>,
  hidePaths = (text: string): string => text,
): Capture {
  const raw = bytes.toString();
  const unredacted = hidePaths(raw);
  const stdout = redactOutput(unredacted, contract, contract.redact);
  return {
    stdout,
    exit,
    notUtf8: !isUtf8(bytes),
    ...(raw !== stdout && { raw }),
    ...(unredacted !== stdout && { unredacted }),
  };
}
