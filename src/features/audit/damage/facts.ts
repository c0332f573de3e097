import { factsIn } from '../../../compare/facts.js';
import { overlapping } from '../../../compare/ranges.js';
import type { View } from '../../../compare/view.js';
import type { Splice } from '../../../formats/outline.js';
import type { Contract } from '../../../model/contract.js';
import { groupBy } from '../../../model/group.js';
import { collapseWhitespace } from '../../../model/wording.js';
import { type Damage, editOf } from './damage.js';
import { shapeOf } from './text.js';

const SHORTEST_CUT = 8;

/** Takes out each fact that the text states only once. */
export function factEdits(text: string): Splice[] {
  const words = groupBy(text.split(/\s+/), (word) => word);
  return [...groupBy(factsIn(text), (fact) => fact.text).values()]
    .flatMap((copies) => (copies.length === 1 ? copies : []))
    .filter((fact) => (words.get(fact.text)?.length ?? 0) <= 1)
    .map(({ start, end }) => ({ start, end, replacement: '' }));
}

/** Cuts a long id short, or puts a word in capitals. What holds a space may be prose, which has no form. */
export function formEdits(value: string): Splice[] {
  const end = value.length;
  if (/^[a-z]{2,}$/.test(value)) return [{ start: 0, end, replacement: value.toUpperCase() }];
  return end >= SHORTEST_CUT && /^[!-~]+$/.test(value) ? [{ start: Math.ceil(end * 0.6), end, replacement: '…' }] : [];
}

/** The damage to the facts of a free text, for a contract that has `facts` or `forms`. */
export function* factDamage({ text, hidden }: View, { facts, forms }: Contract): Generator<Damage> {
  const bare = text.trim();
  const subjects = () => ['$'];
  const shift = text.indexOf(bare);
  for (const { start, end, replacement } of forms.length > 0 && hidden.length === 0 ? formEdits(bare) : [])
    yield {
      kind: 'change-form',
      path: '$',
      ...editOf(text, { start: start + shift, end: end + shift }, replacement),
      subjects,
    };

  for (const edit of facts.length > 0 ? factEdits(text) : []) {
    if (overlapping(hidden, edit).length > 0 || edit.end - edit.start === bare.length) continue;
    const lineEnd = text.indexOf('\n', edit.end);
    const line = text.slice(text.lastIndexOf('\n', edit.start) + 1, lineEnd < 0 ? undefined : lineEnd);
    yield { kind: 'drop-fact', path: shapeOf(collapseWhitespace(line)), ...editOf(text, edit), subjects };
  }
}
