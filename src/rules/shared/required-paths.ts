import { namesIn, segmentsOf, type Trace, tracePath } from '../../compare/jsonpath.js';
import { GONE } from '../../compare/pair-items.js';
import { evidenceOf, previewItems, typeName } from '../../compare/preview.js';
import type { Violation } from '../../model/draft.js';
import { checkDifferences, LIMITS, tooMany, weightOf } from '../../model/limits.js';
import { below, type Location, LocationTree, treeOf } from '../../model/location.js';
import { childOf, forEachChild, isEmpty, isObject, Masked, typeOf, type Value, valueAt } from '../../model/value.js';
import { counted } from '../../model/wording.js';
import { type Comparison, hasBase, isProjected } from './comparison.js';
import { inputSchemasIn, isInInputSchema } from './input-schemas.js';
import { isHarmlessInToolList } from './tool-lists.js';

export const RESTORE = 'Restore it, or accept the loss with `contract accept`.';

/** `omitted`: items left a list that no projection bounds. */
export type Unmet = Violation & { how: 'missing' | 'emptied' | 'retyped' | 'omitted' };

export interface RequiredPath {
  path: string;
  promise: string;
}

interface Traced extends RequiredPath {
  /** The path followed through the candidate. */
  trace: Pick<Trace, 'gaps' | 'unmatched'>;
}

/** Why a location of the baseline must stay. */
interface RequiredPlace {
  by: Traced[];
  /** It is a required value, not only on the way to one. */
  selected: boolean;
  /** So is everything below it. */
  subtreeBy?: Traced[];
}

/** Judges the required JSONPaths. Each of `values` is reported too, unless a loss at its place already is. */
export function requiredPaths(paths: RequiredPath[], values: Unmet[], comparison: Comparison): Unmet[] {
  const root = comparison.candidate.json?.plain ?? null;
  let gapCount = 0;
  const traced = paths.map(({ path, promise }): Traced => {
    const { gaps, unmatched } = tracePath(path, root);
    gapCount += gaps.length;
    checkDifferences(gapCount * LIMITS.differencesPerLoss);
    return { path, promise, trace: { gaps, unmatched } };
  });
  const losses = new Losses();
  if (hasBase(comparison) && comparison.base.view !== comparison.candidate) losses.findAll(traced, comparison);

  const drafts = losses.drafts;
  const reported = losses.inCandidate;
  const schemas = treeOf(inputSchemasIn(comparison.candidate, comparison.contract).map(({ location }) => location));
  for (const { path, promise, trace } of traced) {
    const missing = { how: 'missing' as const, next: RESTORE, promise, retires: [promise] };
    for (const gap of trace.gaps) {
      const location = gap.lacks === undefined ? gap.location : below(gap.location, gap.lacks);
      if (schemas.covers(gap.location)) continue;
      if (reported.covers(location) || (typeof gap.lacks === 'number' && losses.promises.has(promise))) continue;
      reported.reach(location).mark = true;
      const value = valueAt(root, gap.location) ?? null;
      const message =
        gap.lacks === undefined
          ? `This is ${typeName(value)}, so ${path} is not there.`
          : `Required by ${path}, and not there.`;
      drafts.push({ location, message, ...missing });
    }
    if (trace.unmatched && !losses.promises.has(promise))
      drafts.push({ ...missing, path, message: 'The required path matches nothing.' });
  }
  // A wrong value outranks an emptied or retyped one at the same place.
  const wrong = new Set(values.map(({ location }) => location?.join('\0')));
  const isOutranked = (draft: Unmet): boolean => draft.how !== 'missing' && wrong.has(draft.location?.join('\0'));
  return [...drafts.filter((draft) => !isOutranked(draft)), ...values];
}

/** What the required paths select in the baseline and the candidate no longer has. */
class Losses {
  readonly drafts: Unmet[] = [];
  readonly inCandidate = new LocationTree<true>();
  readonly promises = new Set<string>();

  findAll(paths: Traced[], comparison: Required<Comparison>): void {
    const { view } = comparison.base;
    const tree = new LocationTree<RequiredPlace>();
    let places = 0;
    for (const path of paths) {
      const trace = tracePath(path.path, view.json?.plain ?? null);
      places += trace.selected.length;
      if (places > LIMITS.places) throw tooMany('The required paths select', LIMITS.places, 'values');
      protect(tree, path, trace);
    }
    if (tree.mark) this.visit(comparison, tree, tree.mark, view.masked, comparison.candidate.masked, [], []);
  }

  private visit(
    comparison: Required<Comparison>,
    node: LocationTree<RequiredPlace> | undefined,
    protection: RequiredPlace,
    before: Value,
    after: Value | undefined,
    location: Location,
    place: Location,
  ): void {
    if (before === after || isInInputSchema(location, comparison)) return;
    if (comparison.contract.protocol && isHarmlessInToolList(before, comparison.candidate.masked, place)) return;
    const loss = lossAt(protection, before, after);
    if (loss || after === undefined) {
      this.inCandidate.reach(place).mark = true;
      this.report(
        { location, explains: { subtree: location }, found: after, ...(loss as Unmet), ...evidenceOf(before, after) },
        protection.by,
      );
      return;
    }
    if (before instanceof Masked || after instanceof Masked) {
      // A path that reaches into a volatile object still protects the members that it names.
      const names = node?.mark?.by.flatMap(({ path }) => namesIn(path)) ?? [];
      const was = membersOf(valueAt(comparison.base.view.json?.exact, location), names);
      const is = membersOf(valueAt(comparison.candidate.json?.exact, place), names);
      if (was && is) this.visit(comparison, node, { by: protection.by, selected: false }, was, is, location, place);
      return;
    }
    if (typeof before !== 'object') return;

    const pairing = Array.isArray(before)
      ? comparison.base.alignment.pairing(before, after as Value[], location)
      : undefined;
    const left: Value[] = [];
    const leftBy = new Set<Traced>();
    forEachChild(before, (child, step) => {
      const childNode = node?.children?.get(step);
      const inherited = inherit(protection, childNode?.mark);
      const to = pairing?.[step as number] ?? step;
      if (to === GONE && (inherited || protection.selected)) {
        left.push(child);
        for (const path of (inherited ?? protection).by) leftBy.add(path);
      } else if (inherited) {
        this.visit(
          comparison,
          childNode,
          inherited,
          child,
          childOf(after, to),
          below(location, step),
          below(place, to),
        );
      }
    });
    if (left.length > 0 && !isProjected(location, comparison)) {
      this.report(
        {
          ...omission(left, before as Value[], [...leftBy]),
          location,
          explains: { itemsOf: location },
          lost: { items: left, among: before as Value[] },
        },
        [...leftBy],
      );
    }
  }

  private report(draft: Unmet, paths: Traced[]): void {
    checkDifferences(this.drafts.length * LIMITS.differencesPerLoss * weightOf(draft.location ?? []));
    for (const { promise } of paths) this.promises.add(promise);
    // A list that lost some items still keeps its promise for the others.
    const retires = draft.how === 'omitted' ? [] : paths.filter(mayBeDropped).map(({ promise }) => promise);
    this.drafts.push({ next: RESTORE, ...draft, promise: paths[0]?.promise, retires });
  }
}

/** The named members of an object, each masked. */
function membersOf(value: Value | undefined, names: string[]): Value | undefined {
  if (!isObject(value)) return undefined;
  const members = Object.entries(value).filter(([name]) => names.includes(name));
  return Object.fromEntries(members.map(([name, member]) => [name, new Masked(typeOf(member), isEmpty(member))]));
}

function protect(tree: LocationTree<RequiredPlace>, path: Traced, trace: Trace): void {
  const onlyThis = [path];
  for (const location of trace.reached) {
    // A `..` jumps over ancestors, which are on the path all the same.
    for (let depth = location.length; depth >= 0; depth--) {
      const node = tree.reach(location.slice(0, depth));
      if (node.mark?.by.includes(path)) break;
      if (node.mark) node.mark.by = node.mark.by.concat(path);
      else node.mark = { by: onlyThis, selected: false };
    }
  }
  for (const location of trace.selected) {
    const protection = tree.reach(location).mark as RequiredPlace;
    if (trace.wholeSubtrees) protection.subtreeBy = [...(protection.subtreeBy ?? []), path];
    else protection.selected = true;
  }
}

function inherit({ subtreeBy }: RequiredPlace, own: RequiredPlace | undefined): RequiredPlace | undefined {
  if (!subtreeBy) return own;
  if (!own) return { by: subtreeBy, selected: true, subtreeBy };
  return { by: [...own.by, ...subtreeBy], selected: true, subtreeBy: [...subtreeBy, ...(own.subtreeBy ?? [])] };
}

function lossAt(
  protection: RequiredPlace,
  before: Value,
  after: Value | undefined,
): Pick<Unmet, 'how' | 'message' | 'became'> | undefined {
  const what = protection.selected
    ? 'required value'
    : `${typeOf(before) === 'array' ? 'list' : 'value'} on a required path`;
  if (after === undefined) return { how: 'missing', message: `A ${what} is gone.` };
  if (isEmpty(after) && !isEmpty(before) && (protection.selected || typeOf(before) === 'array')) {
    return { how: 'emptied', message: `A ${what} was emptied.` };
  }
  if (typeOf(before) === typeOf(after)) return undefined;
  return {
    how: 'retyped',
    became: typeOf(after),
    message: `A ${what} was ${typeName(before)} and is now ${typeName(after)}.`,
  };
}

function omission(left: Value[], list: Value[], paths: Traced[]): Unmet {
  const before = previewItems(left);
  const wanted = paths.find(({ trace }) => trace.unmatched);
  if (wanted) return { how: 'missing', message: `No item matches ${wanted.path} any more.`, before };
  return {
    how: 'omitted',
    message: `${left.length} of ${counted(list.length, 'item')} left a list on a required path.`,
    next:
      'Restore them, or accept the loss with `contract accept`. To bound the list, first print how many are omitted and add a ' +
      '`projections` entry.',
    before,
  };
}

/** A path that protects many places is not given up for the loss of one, unless it can no longer hold. */
function mayBeDropped({ path, trace }: Traced): boolean {
  const segments = segmentsOf(path);
  const isOpenEnded = segments.some((segment) => segment.startsWith('..')) || segments.at(-1) === '[*]';
  return !isOpenEnded || trace.unmatched || trace.gaps.length > 0;
}
