import { simpleSteps, tracePath } from '../compare/jsonpath.js';
import { labelOf } from '../model/contract.js';
import type { Draft, Violation } from '../model/draft.js';
import { groupBy } from '../model/group.js';
import { generalPathOf, pathOf } from '../model/location.js';
import { memoize } from '../model/memo.js';
import type { Capture, Snapshot } from '../model/snapshot.js';
import type { Value } from '../model/value.js';
import { equalValues, isEmpty, valueAt } from '../model/value.js';
import { clip } from '../model/wording.js';
import type { Comparison } from './shared/comparison.js';
import { unmetRequirements } from './shared/requirements.js';
import type { Rule } from './shared/rule.js';

export const rule: Rule<'required-missing'> = {
  id: 'required-missing',
  severity: 'fail',
  waivedBy: 'path',
  liesInCandidate: ({ found, explains }) => found !== undefined || !explains,
  onOutput: (comparison) => withRenames(unmetRequirements(comparison).missing, comparison),
};

/** Among more new keys than this, an equal value is as likely chance. */
const MOST_NEW_KEYS = 20;

/** Tells of a missing key that its value stands beside it under a new one. */
function withRenames(drafts: Violation[], { base, candidate }: Comparison): Violation[] {
  if (!base || !candidate.json || drafts.length === 0) return drafts;
  const root = candidate.json.plain;
  const newKeys = groupBy(base.alignment.allChanges(), ({ kind, location }) =>
    kind === 'key-added' ? pathOf(location.slice(0, -1)) : undefined,
  );
  if (newKeys.size === 0) return drafts;

  return drafts.map((draft) => {
    const { location = [], found } = draft;
    const before: Value | undefined = valueAt(base.view.masked, location);
    const beside = newKeys.get(pathOf(location.slice(0, -1))) ?? [];
    if (found !== undefined || before === undefined || isEmpty(before) || beside.length > MOST_NEW_KEYS) return draft;
    const [only, another] = beside.filter(({ after }) => equalValues(before, after));
    const movedTo = only && !another ? generalPathOf(only.location) : undefined;
    // A migration's `movedTo` must hold for every item.
    if (!movedTo || memoize(candidate, `gaps ${movedTo}`, () => tracePath(movedTo, root).gaps.length > 0)) return draft;
    return { ...draft, message: `${draft.message} The same value is now at ${movedTo}.`, movedTo };
  });
}

/** `isSingle`: the file is all that its entry guards, so a migration that lets it go also lets the entry go. */
export function outputMissing(name: string, before: Capture | undefined, isSingle: boolean): Draft {
  return {
    rule: 'required-missing',
    message: `The file ${name} is ${before ? 'no longer' : 'not'} written.`,
    next: before ? 'Write it again, or accept the loss with `contract accept`.' : 'Correct its path under `files`.',
    before: before && clip(before.stdout.trim(), 300),
    retires: isSingle ? [''] : [],
  };
}

export function unsavedValue({ name, selector, cause }: NonNullable<Snapshot['unsaved']>): Draft {
  const steps = typeof selector === 'string' ? simpleSteps(selector) : undefined;
  return {
    rule: 'required-missing',
    ...(steps?.every((step) => step !== null) ? { location: steps } : { path: labelOf(selector) }),
    message: `The step cannot save {${name}}: ${cause}.`,
    next: 'Print the value again, or correct the selector under `save` and run `contract accept`.',
    promise: 'save',
    blocked: 'the later steps need that value',
  };
}
