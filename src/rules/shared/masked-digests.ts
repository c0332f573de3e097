import { REDACTED } from '../../compare/redact.js';
import { select } from '../../compare/select.js';
import type { View } from '../../compare/view.js';
import { type Contract, labelOf, promiseId } from '../../model/contract.js';
import { childrenOf, Masked, type Value, VOLATILE_TEXT } from '../../model/value.js';

/** The entries of `digests` that select a value which a mask keeps from being compared. */
export function maskedDigests({ digests }: Contract, view: View): { promise: string; message: string }[] {
  return digests.flatMap((selector) => {
    const mask = select(view, selector)
      .map(({ stable }) => maskOver(stable))
      .find(Boolean);
    const message = `The digest at ${labelOf(selector)} is ${mask}, so a change of it is not seen. Narrow the mask or remove the entry from \`digests\`, and run \`contract accept\`.`;
    return mask ? { promise: promiseId('digests', selector), message } : [];
  });
}

/** A text or a record with a masked part still guards the rest. */
function maskOver(value: Value): string | undefined {
  if (value instanceof Masked || value === VOLATILE_TEXT) return 'volatile';
  if (typeof value === 'string')
    return value.includes(REDACTED) && !value.trim().includes('\n') ? 'redacted' : undefined;
  const masks = childrenOf(value).map(([, child]) => maskOver(child));
  return masks.every(Boolean) ? masks[0] : undefined;
}
