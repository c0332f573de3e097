import { preview } from '../../compare/preview.js';
import { nodeAt, proseOf } from '../../compare/select.js';
import { contentKey } from '../../compare/similarity.js';
import { maskDocument } from '../../compare/view.js';
import type { Rated } from '../../model/draft.js';
import { groupBy } from '../../model/group.js';
import { type Location, LocationTree, pathOf, treeOf } from '../../model/location.js';
import type { Allowance } from '../../model/schemas/migration.js';
import { equalValues, isEmpty, mapChildren, typeOf, type Value, valueAt } from '../../model/value.js';
import { type Comparison, comparisonOf } from '../../rules/shared/comparison.js';
import { judgeViews } from '../content.js';
import { type Arrival, describeDestination, isMostlyIn, type Move } from './destination.js';

/** Puts each moved value back in its old place, and lets the rules judge it there. */
export async function movedValues(
  entry: Allowance,
  matched: Rated[],
  arrivals: Arrival[],
  comparison: Required<Comparison>,
): Promise<Move> {
  const { contract, workload, base, reader } = comparison;
  const sources = matched.filter(({ location }) => valueAt(base.view.masked, location as Location) !== undefined);
  const paired = pairArrivals(sources, arrivals, comparison);
  const replacements = new LocationTree<Arrival>();
  for (const [{ location }, arrival] of paired) replacements.reach(location as Location).mark = arrival;
  const json = {
    plain: replaced(base.view.json?.plain ?? null, replacements, 'plain'),
    exact: replaced(base.view.json?.exact ?? null, replacements, 'value'),
  };
  const unmoved = maskDocument({ ...base.view, text: '', json }, base.view.volatile);
  const inPlace = comparisonOf({ ...contract, projections: [], schema: undefined }, workload, base.view, unmoved);
  const moved = treeOf([...paired.keys()].map(({ location }) => location as Location));
  const covers = ({ location, inDetail }: Rated): boolean =>
    !inDetail && location !== undefined && moved.covers(location);
  const known = new Set(sources);
  return {
    refusal(finding) {
      if (!known.has(finding)) return undefined;
      if (!paired.has(finding))
        return `${describeDestination(entry)} has no value for ${pathOf(finding.location as Location)}`;
      const [before, after] = [base.view, unmoved].map((view) => nodeAt(view, finding.location as Location).stable);
      return otherValue(entry, before as Value, after as Value);
    },
    found: (finding) => (paired.get(finding) ?? arrivals[0])?.value,
    covers,
    findings: (await judgeViews({ ...inPlace, reader })).filter(covers),
  };
}

/** Which arrival is each lost value: the one in the same item, else an equal one, else the next in order. */
function pairArrivals(
  sources: Rated[],
  arrivals: Arrival[],
  { base, candidate }: Required<Comparison>,
): Map<Rated, Arrival> {
  const [only] = sources;
  if (only && sources.length === 1 && Array.isArray(valueAt(base.view.masked, only.location as Location))) {
    // A list may have been split, and part of it may have stayed.
    const followed = base.alignment.follow(only.location as Location);
    const stayed =
      'to' in followed
        ? [{ ...nodeAt(candidate, followed.to), plain: valueAt(candidate.json?.plain, followed.to) as Value }]
        : [];
    const parts = [...stayed.filter(({ value }) => Array.isArray(value)), ...arrivals];
    const joined = (form: 'value' | 'plain'): Value[] => parts.flatMap((part) => part[form]);
    const isItem = typeof arrivals[0]?.location?.at(-1) === 'number';
    if (parts.length > 1 || isItem)
      return new Map([[only, { value: joined('value'), stable: joined('value'), plain: joined('plain') }]]);
  }
  const itemOf = (location: Location = []): string =>
    pathOf(location.slice(0, location.findLastIndex((step) => typeof step === 'number') + 1));
  const ways: [(source: Rated) => string | undefined, (arrival: Arrival) => string][] = [
    [
      ({ location = [] }) => {
        const followed = base.alignment.follow(
          location.slice(0, location.findLastIndex((step) => typeof step === 'number') + 1),
        );
        return 'to' in followed ? pathOf(followed.to) : undefined;
      },
      ({ location }) => itemOf(location),
    ],
    [({ location = [] }) => contentKey(nodeAt(base.view, location).value), ({ value }) => contentKey(value)],
    [() => '', () => ''],
  ];
  const paired = new Map<Rated, Arrival>();
  for (const [keyOfSource, keyOfArrival] of ways) {
    const taken = new Set(arrivals.length > 1 ? paired.values() : []);
    const free = groupBy(arrivals.filter((arrival) => !taken.has(arrival)).reverse(), keyOfArrival);
    for (const source of sources.filter((each) => !paired.has(each))) {
      const options = free.get(keyOfSource(source) as string);
      // One value may stand for what every item repeated.
      const arrival = arrivals.length > 1 ? options?.pop() : options?.[0];
      if (arrival) paired.set(source, arrival);
    }
  }
  return paired;
}

function replaced(value: Value, node: LocationTree<Arrival> | undefined, form: 'value' | 'plain'): Value {
  if (node?.mark) return node.mark[form];
  return node ? mapChildren(value, (child, step) => replaced(child, node.children?.get(step), form)) : value;
}

/** Why what arrived is not what left. The rules judge a container, and prose may be edited on the way. */
function otherValue(entry: Allowance, before: Value, after: Value): string | undefined {
  const place = describeDestination(entry);
  if (isEmpty(after) && !isEmpty(before)) return `the candidate's ${place} is empty`;
  if (entry.to !== undefined || entry.restatedAs !== undefined || equalValues(before, after)) return undefined;
  if (typeOf(before) === 'array' || typeOf(before) === 'object') return undefined;
  if (typeof before === 'string' && /\s/.test(before) && isMostlyIn(before, proseOf(after))) return undefined;
  return `${place} is ${preview(after)}, not the baseline's ${preview(before)}; if that is intended, add \`to\``;
}
