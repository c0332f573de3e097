import { decode } from '../../compare/decode.js';
import { stderrOf } from '../../compare/preview.js';
import { type View, viewOf } from '../../compare/view.js';
import { type Contract, detailKey, detailReading, labelOf } from '../../model/contract.js';
import type { Violation } from '../../model/draft.js';
import type { Projection } from '../../model/schemas/contract.js';
import type { Snapshot } from '../../model/snapshot.js';

export function detailView(
  snapshot: Snapshot | undefined,
  projection: Projection,
  contract: Contract,
): View | undefined {
  return viewOf(snapshot?.outputs?.[detailKey(projection)], {
    ...detailReading(projection, contract),
    volatile: contract.volatile,
  });
}

/** Why the detail output is of no use, if it is not. `isAbsent`: no command was run. */
export function detailFault(
  snapshot: Snapshot | undefined,
  projection: Projection,
  contract: Contract,
): { draft: Violation; isAbsent: boolean } | undefined {
  const capture = snapshot?.outputs?.[detailKey(projection)];
  const fault = (message: string, more?: Partial<Violation>) => ({
    draft: {
      message,
      next: 'Repair the detail command, or put what is omitted back in the view.',
      ...(capture && stderrOf(capture)),
      ...more,
    } satisfies Violation,
    isAbsent: !capture,
  });
  if (capture === undefined) {
    return fault('The view omits something, and the detail output is not at hand to look for it.', {
      atMost: 'review',
      next: "Pass the detail command's output with --detail.",
    });
  }
  if (capture === null)
    return fault(
      `The view omits something, and prints no detail command at ${labelOf(projection.detail.from ?? '$')}.`,
    );
  if (capture.aborted) return fault(`The detail command was aborted: ${capture.aborted}.`);
  if (capture.exit !== 0 && capture.exit !== (typeof contract.exit === 'number' ? contract.exit : snapshot?.exit))
    return fault(`The detail command failed with exit code ${capture.exit}.`);
  const decoded = decode(capture, detailReading(projection, contract));
  return 'broken' in decoded ? fault(`The detail command's output cannot be read: ${decoded.broken}.`) : undefined;
}
