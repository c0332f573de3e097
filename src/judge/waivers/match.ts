import { listPath } from '../../compare/align.js';
import { segmentsOf, simpleSteps } from '../../compare/jsonpath.js';
import { select } from '../../compare/select.js';
import { labelOf } from '../../model/contract.js';
import type { Draft } from '../../model/draft.js';
import { type Location, type LocationTree, treeOf } from '../../model/location.js';
import { memoize } from '../../model/memo.js';
import type { Selector } from '../../model/schemas/contract.js';
import type { Allowance } from '../../model/schemas/migration.js';
import { canonicalJson, childOf, type Value } from '../../model/value.js';
import { collapseWhitespace } from '../../model/wording.js';
import { isBudgetRule, ruleOf } from '../../rules/shared/registry.js';
import type { Weakening } from '../../rules/shared/weakening.js';
import type { JudgedOutputs } from './outputs.js';

/** Whether an entry is about a finding, its `items` and its claims aside. */
export function matches(entry: Allowance, finding: Draft & Partial<Weakening>, outputs: JudgedOutputs): boolean {
  const { rule, id, output, key, span = '', parts = [], budget, edited } = finding;
  if (entry.rule !== rule || entry.id !== id || (entry.output ?? 'stdout') !== (output ?? 'stdout')) return false;
  if (key !== undefined && !(key === entry.key || key.split('.').includes(entry.key ?? ''))) return false;
  if (entry.promise !== undefined && !namesPromise(entry.promise, edited)) return false;
  if (ruleOf(rule).waivedBy === 'span' && ![span, ...parts].some((lost) => quotes(entry.span ?? '', lost)))
    return false;
  if (isBudgetRule(rule) && budget && entry.upTo?.[budget.metric] === undefined) return false;
  return entry.path === undefined || isAt(finding, entry.path, entry.items === undefined, outputs);
}

/** As the contract wrote it, or by its `id` or `path`. */
function namesPromise(named: unknown, promise: unknown): boolean {
  const spellings = [promise, childOf(promise as Value, 'id'), childOf(promise as Value, 'path')];
  return spellings.some((spelling) => canonicalJson(spelling) === canonicalJson(named));
}

/** A sentence that lost several things is waived by an entry that quotes it, or by entries for all of them. */
export function unquotedPart(entries: readonly Allowance[], { span = '', parts }: Draft): string | undefined {
  const isQuoted = (lost: string): boolean => entries.some((entry) => quotes(entry.span ?? '', lost));
  const part = parts && !isQuoted(span) ? parts.find((lost) => !isQuoted(lost)) : undefined;
  return part && `it does not quote "${collapseWhitespace(part)}"`;
}

/** An entry may quote more of the sentence than the finding does, but never less. */
function quotes(quoted: string, span: string): boolean {
  const words = (text: string): string =>
    ` ${collapseWhitespace(text.toLowerCase().replace(/[`*"“”]|[.,;:!?](?=\s|$)/g, ' '))} `;
  return quoted === span || (words(span).trim() !== '' && words(quoted).includes(words(span)));
}

function isAt(
  { location, path = '$', rule }: Draft,
  place: NonNullable<Allowance['path']>,
  orBelow: boolean,
  outputs: JudgedOutputs,
): boolean {
  const label = labelOf(place);
  if ((orBelow && label === '$') || (!location && label === path)) return true;
  if (!location) {
    const isPaths = orBelow && label.startsWith('$') && path.startsWith('$');
    return isPaths && segmentsOf(label).every((segment, index) => segment === segmentsOf(path)[index]);
  }
  const isSelected = (selector: Selector): boolean => {
    const tree = selected(selector, outputs);
    return orBelow ? tree.covers(location) : tree.find(location)?.mark === true;
  };
  if (!label.startsWith('$')) return typeof place === 'object' && !('text' in place) && isSelected(place);
  const reaches = (spelling: string): boolean => {
    const steps = simpleSteps(spelling);
    if (!steps) return isSelected(spelling);
    const isDeepEnough = orBelow ? steps.length <= location.length : steps.length === location.length;
    return isDeepEnough && steps.every((step, index) => step === null || step === location[index]);
  };
  return reaches(label) || (ruleOf(rule).isAboutList === true && reaches(listPath(label)));
}

/** In the baseline, where findings lie. The candidate's positions may be other items', so they only fill in. */
function selected(selector: Selector, outputs: JudgedOutputs): LocationTree<true> {
  return memoize(outputs, labelOf(selector), () => {
    const selections = [outputs.base, outputs.candidate[0]].map((view) => (view ? select(view, selector) : []));
    const found = selections.find(({ length }) => length > 0) ?? [];
    return treeOf(found.flatMap(({ location }): Location[] => (location ? [location] : [])));
  });
}
