import { narrows } from '../compare/input-schema/narrowings.js';
import { describeNarrowing } from '../compare/input-schema/wording.js';
import { evidenceOf } from '../compare/preview.js';
import { schemaPairs } from './shared/input-schemas.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'input-narrowed'> = {
  id: 'input-narrowed',
  severity: 'fail',
  waivedBy: 'path',
  isPinned: true,
  distinctBy: 'message',
  onChange: (comparison) =>
    schemaPairs(comparison).flatMap(({ location, changes, promise }) =>
      changes.filter(narrows).map((change) => {
        const { message, keyword, before, after } = describeNarrowing(change);
        const isInDoubt = change.is === 'too-complex' || (change.is === 'tightened' && !change.isCertain);
        return {
          location: [...location, ...change.argument, ...(keyword ? [keyword] : [])],
          message,
          next: 'Keep accepting the old call, or accept the break with `contract accept`.',
          ...evidenceOf(before, after),
          found: change.is === 'renamed' ? change.to : after,
          lost: change.is === 'values-lost' ? { items: change.lost, among: [] } : undefined,
          atMost: isInDoubt ? 'review' : undefined,
          promise,
        };
      }),
    ),
};
