import { withoutShared } from '../../compare/multiset.js';
import { evidenceOf, preview } from '../../compare/preview.js';
import { containsText, type Selection, select, selectsNodes } from '../../compare/select.js';
import { isRequiredText, isSection, labelOf, promiseId, requirementsFor, subjectOf } from '../../model/contract.js';
import type { Violation } from '../../model/draft.js';
import { memoize } from '../../model/memo.js';
import type { Requirement, Selector } from '../../model/schemas/contract.js';
import { equalValues, type Value, valueOfLiteral } from '../../model/value.js';
import { collapseWhitespace, counted, listed } from '../../model/wording.js';
import type { Comparison } from './comparison.js';
import type { Unmet } from './required-paths.js';
import { RESTORE, type RequiredPath, requiredPaths } from './required-paths.js';

/** How an output falls short of `require`. */
export function unmetRequirements(comparison: Comparison): Record<Unmet['how'], Violation[]> {
  return memoize(comparison, 'unmet', () => {
    const all = findUnmet(comparison);
    const of = (wanted: Unmet['how']): Violation[] => all.filter(({ how }) => how === wanted);
    return { missing: of('missing'), emptied: of('emptied'), retyped: of('retyped'), omitted: of('omitted') };
  });
}

function findUnmet(comparison: Comparison): Unmet[] {
  const paths: RequiredPath[] = [];
  const drafts: Unmet[] = [];
  const values: Unmet[] = [];
  for (const requirement of requirementsFor(comparison.contract, comparison.workload)) {
    const promise = promiseId('require', requirement);
    const subject = subjectOf(requirement);
    const own = (draft: Unmet): Unmet => ({ next: RESTORE, ...draft, promise, retires: [promise] });
    if (isRequiredText(subject)) {
      drafts.push(...requiredText(subject.text, comparison).map(own));
      continue;
    }
    const isPath = selectsNodes(comparison.candidate, subject);
    const absent = isPath ? [] : requiredFragments(subject, comparison).map(own);
    if (isPath) paths.push({ path: subject, promise });
    drafts.push(...absent);
    if (absent.length === 0) for (const draft of requiredValues(requirement, comparison)) values.push(own(draft));
  }
  return [...requiredPaths(paths, values, comparison), ...drafts];
}

function requiredText(text: string, { base, candidate }: Comparison): Unmet[] {
  if (containsText(candidate, text)) return [];
  const start = base && !base.view.json ? base.view.text.indexOf(text) : -1;
  return [
    {
      how: 'missing',
      path: labelOf({ text }),
      message: 'The required text is not in the output.',
      before: text,
      explains: { ranges: start < 0 ? [] : [{ start, end: start + text.length }] },
    },
  ];
}

/** Sections, matches, or a whole text. */
function requiredFragments(selector: Selector, { base, candidate }: Comparison): Unmet[] {
  const [before, after] = [base ? select(base.view, selector) : [], select(candidate, selector)];

  const about = (lost: Selection[]): Pick<Unmet, 'path' | 'explains' | 'before'> => ({
    path: labelOf(selector),
    explains: { ranges: lost.flatMap(({ range }) => range ?? []) },
    ...(lost.length > 0 && { before: listed(lost.map(({ value }) => preview(value))) }),
  });
  if (after.length < Math.max(1, before.length)) {
    const [lost] = withoutShared(before, after, ({ stable }) => collapseWhitespace(String(stable)));
    const what = isSection(selector) ? 'section' : 'pattern';
    const message =
      after.length === 0
        ? `The required ${what} is not in the output.`
        : `The required ${what} occurs ${counted(after.length, 'time')}; the baseline has it ${counted(before.length, 'time')}.`;
    const rest = after.length > 0 && { lost: { items: lost.map(({ stable }) => stable), among: [] } };
    return [{ how: 'missing', message, ...about(lost), ...rest }];
  }
  const hasBody = ({ value }: Selection): boolean =>
    String(value)
      .replace(/^.*(\n[=-]+ *$)?/m, '')
      .trim() !== '';
  if (!isSection(selector) || after.filter(hasBody).length >= before.filter(hasBody).length) return [];
  return [{ how: 'emptied', message: 'The required section has only its heading left.', ...about(before) }];
}

/** `equals` and `sameAs`. */
function requiredValues(requirement: Requirement, { candidate }: Comparison): Unmet[] {
  if (typeof requirement !== 'object' || !('path' in requirement)) return [];
  const { path, sameAs } = requirement;
  const actual = select(candidate, path);
  // A match is text, so `equals: 36` means the text "36".
  const same = (value: Value, wanted: Value): boolean =>
    selectsNodes(candidate, path) && (sameAs === undefined || selectsNodes(candidate, sameAs))
      ? equalValues(value, wanted)
      : asText(value) === asText(wanted);
  const differs = ({ location, range, value }: Selection, wanted: Value | undefined, message: string): Unmet[] => {
    if (wanted !== undefined && same(value, wanted)) return [];
    const place = location && !range ? { location, explains: { subtree: location } } : { path: labelOf(path) };
    return [{ how: 'missing', message, ...place, ...evidenceOf(wanted, value), found: value }];
  };

  const drafts: Unmet[][] = [];
  if (requirement.equals !== undefined) {
    const wanted = valueOfLiteral(requirement.equals);
    for (const selection of actual) drafts.push(differs(selection, wanted, `The value must equal ${preview(wanted)}.`));
  }
  if (sameAs !== undefined) {
    const others = select(candidate, sameAs);
    const message = `The value must be the same as ${labelOf(sameAs)}${others.length === 0 ? ', which is absent' : ''}.`;
    for (const [index, selection] of actual.entries()) {
      drafts.push(differs(selection, others[others.length === 1 ? 0 : index]?.value, message));
    }
  }
  return drafts.flat();
}

export function asText(value: Value): string {
  return typeof value === 'string' ? collapseWhitespace(value) : preview(value, Number.POSITIVE_INFINITY);
}
