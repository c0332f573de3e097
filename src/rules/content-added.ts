import { narrows, schemaChanges } from '../compare/input-schema/narrowings.js';
import { describeWidening } from '../compare/input-schema/wording.js';
import { preview } from '../compare/preview.js';
import type { Draft, Violation } from '../model/draft.js';
import { treeOf } from '../model/location.js';
import { counted } from '../model/wording.js';
import { type SchemaPair, schemaPairs } from './shared/input-schemas.js';
import type { Rule } from './shared/rule.js';
import { quoteItems, quoteLines, uncoveredChanges, uncoveredLines } from './shared/uncovered.js';

export const rule: Rule<'content-added'> = {
  id: 'content-added',
  severity: 'note',
  waivedBy: 'path',
  onRemainder(comparison, earlier) {
    const { removed, added, gained } = uncoveredLines(comparison, earlier);
    const message = `The output gained ${counted(gained, 'line')}.`;
    if (gained > 0) return [{ message, ...(removed.length === 0 && { after: quoteLines(added) }) }];
    return [
      ...uncoveredChanges(comparison, earlier, 'key-added', ({ after }) => ({
        message: 'A key was added.',
        after: preview(after),
      })),
      ...uncoveredChanges(comparison, earlier, 'items-added', ({ after, indices = [] }) => ({
        message: `The list gained ${counted(indices.length, 'item')}.`,
        after: quoteItems(after, indices),
      })),
      ...schemaPairs(comparison).flatMap(widenings),
    ];
  },
};

export function outputAdded(name: string): Draft {
  return { rule: 'content-added', message: `The file ${name} is new.` };
}

/** What an input schema accepts besides, apart from the arguments that it also narrowed. */
function widenings({ location, before, after, changes }: SchemaPair): Violation[] {
  const narrowed = treeOf(changes.filter(narrows).map(({ argument }) => argument));
  return schemaChanges(after, before)
    .filter(narrows)
    .filter(({ is, argument }) => is !== 'renamed' && is !== 'too-complex' && !narrowed.find(argument)?.mark)
    .map((change) => ({ location: [...location, ...change.argument], message: describeWidening(change) }));
}
