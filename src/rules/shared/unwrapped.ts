import { evidenceOf, typeName } from '../../compare/preview.js';
import { decodedStrings } from '../../formats/document.js';
import type { Violation } from '../../model/draft.js';
import { treeOf } from '../../model/location.js';
import { typeOf, valueAt } from '../../model/value.js';
import { type Comparison, fateOf } from './comparison.js';

/** The decoded strings that are now printed as the bare value. Decoding makes the two look alike, but a consumer parses one. */
export function unwrappedStrings(comparison: Required<Comparison>): Violation[] {
  const { base, candidate } = comparison;
  if (!base.view.embedded || base.view.format !== candidate.format) return [];
  const stillStrings = treeOf(decodedStrings(candidate).map(([location]) => location));
  return decodedStrings(base.view).flatMap(([location, { source }]) => {
    const fate = fateOf(location, comparison);
    if (fate.is !== 'kept' || stillStrings.find(fate.now.location ?? [])?.mark) return [];
    const { value } = fate.now;
    // Any other type differs from the decoded one, and is reported as such.
    if (typeof value === 'string' || typeOf(value) !== typeOf(valueAt(base.view.json?.exact, location) ?? null))
      return [];
    return {
      location,
      message: `This was a string that held ${typeName(value)}, and is now that value itself.`,
      next: 'Print it as a string again, or accept the change with `contract accept`.',
      ...evidenceOf(source, value),
    };
  });
}
