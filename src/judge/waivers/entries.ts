import { preview } from '../../compare/preview.js';
import { select } from '../../compare/select.js';
import type { Rated } from '../../model/draft.js';
import { groupBy } from '../../model/group.js';
import { generalPathOf } from '../../model/location.js';
import type { Allowance } from '../../model/schemas/migration.js';
import type { Finding } from '../../model/schemas/report.js';
import { canonicalJson, type Value } from '../../model/value.js';
import { isWaivable, ruleOf } from '../../rules/shared/registry.js';
import type { Weakening } from '../../rules/shared/weakening.js';
import { placeOf } from '../rate.js';
import { itemsOf, shortDigest } from './items.js';
import type { JudgedOutputs } from './outputs.js';

/** A failure with the entry that waives it and nothing else. There is none if no migration can, or should unasked. */
export type Declarable = Rated &
  Partial<Weakening> & {
    entry?: Allowance;
    /** The finding of the report that stands for it and its repeats. */
    shown?: Finding;
  };

const LONGEST_VALUE = 200;

/** A value as `to` pins it: itself if a reviewer can read it and YAML keeps it, else its digest. */
function pinned(value: Value): unknown {
  const text = JSON.stringify(value);
  const isPlain = text.length <= LONGEST_VALUE && text === preview(value) && !/\\[nrt]| {2}|" | "/.test(text);
  return isPlain ? value : shortDigest(value);
}

function entryFor(finding: Declarable): Allowance {
  const { rule, output, span, id, key, budget, edited, found, became, movedTo, location } = finding;
  const { waivedBy, isPinned } = ruleOf(rule);
  const isBounded = budget && (waivedBy === 'upTo' || waivedBy === 'key');
  const hasPath =
    waivedBy === 'path' ||
    waivedBy === 'span' ||
    location !== undefined ||
    (waivedBy === 'upTo' && placeOf(finding) !== '$');
  return {
    rule,
    output,
    path: hasPath ? placeOf(finding, generalPathOf) : undefined,
    span: waivedBy === 'span' ? span : undefined,
    id,
    key: waivedBy === 'key' ? key : undefined,
    promise: edited,
    movedTo,
    to: isPinned && found !== undefined ? pinned(found) : undefined,
    became,
    upTo: isBounded ? { [budget.metric]: Math.max(0, Math.ceil(budget.increase)) } : undefined,
  };
}

/** Gives each of one output's failures its exact entry. */
export function withEntries(failures: readonly Declarable[], outputs: JudgedOutputs): Declarable[] {
  const declarable = failures.filter(
    ({ rule, blocked, isDeliberate }) => isWaivable(rule) && !blocked && !isDeliberate,
  );
  const entries = new Map<Declarable, Allowance>();
  for (const alike of groupBy(declarable, (finding) => canonicalJson(entryFor(finding))).values()) {
    const entry = entryFor(alike[0] as Declarable);
    const isOfAll = leavesNothing(entry, alike, outputs);
    for (const finding of alike) {
      const { things, isPartial } = itemsOf(finding, outputs);
      const items = things.length > 0 && (isPartial || !isOfAll) ? things.map(([name]) => name as string) : undefined;
      entries.set(finding, { ...entry, items });
    }
  }
  return failures.map((finding) => ({ ...finding, entry: entries.get(finding) }));
}

/** Whether the findings are about every value at the entry's path, so that no other can be lost there. */
function leavesNothing({ path }: Allowance, alike: Declarable[], { base, candidate }: JudgedOutputs): boolean {
  if (typeof path !== 'string' || !alike[0]?.location) return true;
  if (candidate.length > 0 && candidate.every((view) => select(view, path).length === 0)) return true;
  return candidate.length === 1 && base !== undefined && select(base, path).length === alike.length;
}
