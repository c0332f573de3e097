import { tracePath } from '../../compare/jsonpath.js';
import { preview } from '../../compare/preview.js';
import { nodeAt, proseOf, type Selection, select, selectsNodes } from '../../compare/select.js';
import { contentKey } from '../../compare/similarity.js';
import { maskDocument, type View, viewOf } from '../../compare/view.js';
import { PROSE } from '../../formats/document.js';
import { type Contract, labelOf, withDefaults } from '../../model/contract.js';
import type { Rated } from '../../model/draft.js';
import { groupBy } from '../../model/group.js';
import { type Location, LocationTree, pathOf, treeOf } from '../../model/location.js';
import type { Selector } from '../../model/schemas/contract.js';
import type { Allowance } from '../../model/schemas/migration.js';
import {
  equalValues,
  forEachChild,
  isEmpty,
  mapChildren,
  typeOf,
  type Value,
  VOLATILE_TEXT,
  valueAt,
} from '../../model/value.js';
import { collapseWhitespace } from '../../model/wording.js';
import { type Comparison, comparisonOf, hasBase } from '../../rules/shared/comparison.js';
import { ruleOf } from '../../rules/shared/registry.js';
import { judgeViews } from '../content.js';
import { mergeFindings, subjectOf } from '../rate.js';

/** What became of the values that an entry says have moved. */
export interface Move {
  /** Why the entry does not hold for a finding that it matches. */
  refusal(finding: Rated): string | undefined;
  /** What stands at the new place, for the entry's other claims. */
  found(finding: Rated): Value | undefined;
  /** Whether a finding of another rule is only about the old place being empty. */
  covers(finding: Rated): boolean;
  /** What did not arrive whole, at the paths of the baseline. */
  findings: Rated[];
}

/** One value at its new place. */
type Arrival = Selection & { plain: Value };

export function destinationOf({ movedTo = '$' }: Allowance): { contract?: string; output?: string; path: Selector } {
  return typeof movedTo === 'object' && !('section' in movedTo || 'pattern' in movedTo)
    ? { ...movedTo, path: movedTo.path ?? '$' }
    : { path: movedTo };
}

function describeDestination(entry: Allowance): string {
  const { contract, output, path } = destinationOf(entry);
  return [labelOf(path), ...[output, contract].filter(Boolean)].join(' of ');
}

const refused = (why: string): Move => ({
  refusal: () => why,
  found: () => undefined,
  covers: () => false,
  findings: [],
});

/** Judges the moved value as if it had stayed. `matched` are the entry's findings, `views` say where to look, and `comparisons` are by the baseline's contract and then by the working one. */
export async function followMove(
  entry: Allowance,
  matched: Rated[],
  views: View[],
  comparisons: Comparison[],
): Promise<Move> {
  const { path } = destinationOf(entry);
  const place = describeDestination(entry);
  const isWhole = (view: View): boolean =>
    !selectsNodes(view, path) || tracePath(path, view.json?.plain ?? null).gaps.length === 0;
  const view = views.find((each) => isWhole(each) && select(each, path).length > 0);
  if (!view) return refused(`the candidate has nothing at ${place}`);
  const arrivals = select(view, path).map((selection) => ({
    ...selection,
    plain:
      selection.location && selectsNodes(view, path)
        ? (valueAt(view.json?.plain, selection.location) as Value)
        : selection.value,
  }));
  const compared = comparisons.filter(hasBase);
  if (compared.length === 0) return { ...refused(''), refusal: () => undefined, found: () => arrivals[0]?.value };

  const isOfValues =
    selectsNodes(view, path) && ruleOf(entry.rule).waivedBy === 'path' && matched.every(({ location }) => location);
  const moves = await Promise.all(
    compared.map((each) => (isOfValues ? movedValues : movedText)(entry, matched, arrivals, each)),
  );
  const findings = mergeFindings(moves.flatMap((move) => move.findings))
    .filter(({ severity }) => severity !== 'note')
    .map((finding) => ({
      ...finding,
      output: matched[0]?.output,
      retires: [],
      message: `Now at ${place}: ${finding.message}`,
    }));
  return { ...(moves[0] as Move), findings };
}

type Compared = Comparison & Required<Pick<Comparison, 'base'>>;

async function movedValues(
  entry: Allowance,
  matched: Rated[],
  arrivals: Arrival[],
  comparison: Compared,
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
function pairArrivals(sources: Rated[], arrivals: Arrival[], { base, candidate }: Compared): Map<Rated, Arrival> {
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

function isMostlyIn(part: string, whole: string): boolean {
  const wordsIn = (text: string): string[] =>
    text
      .replaceAll(VOLATILE_TEXT, ' ')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const [words, there] = [wordsIn(part), new Set(wordsIn(whole))];
  return words.filter((word) => there.has(word)).length * 2 >= words.length;
}

function scalarsIn(value: Value, found: string[] = []): string[] {
  if (typeof value === 'string' || typeOf(value) === 'number')
    found.push(typeof value === 'string' ? value : preview(value));
  else forEachChild(value, (child) => scalarsIn(child, found));
  return found;
}

/** Where either side is text, words are compared: facts and, if they were promised, obligations must arrive. */
async function movedText(entry: Allowance, matched: Rated[], arrivals: Arrival[], comparison: Compared): Promise<Move> {
  const { contract, workload, base, reader } = comparison;
  const locations = [
    ...new Map(matched.flatMap(({ location }) => (location ? [[pathOf(location), location] as const] : []))).values(),
  ];
  const selector = entry.path === undefined ? '$' : selectorOf(entry.path);
  const selections =
    locations.length > 0
      ? locations.map((location) => nodeAt(base.view, location))
      : selector
        ? select(base.view, selector)
        : [];
  const textOf = (parts: Selection[]): string => parts.flatMap(({ stable }) => scalarsIn(stable)).join('\n\n');
  const [before, arrived] = [
    selector || locations.length > 0 ? textOf(selections) : labelOf(entry.path ?? '$').slice('{text: '.length, -1),
    textOf(arrivals),
  ];
  const stayed = [...new Set(matched.map(({ found }) => proseOf(found ?? null)))];

  const isPartOfText = ruleOf(entry.rule).waivedBy !== 'path';
  const isCovered = (finding: Rated): boolean => {
    const { waivedBy } = ruleOf(finding.rule);
    if (finding.location) return treeOf(locations).covers(finding.location) && waivedBy !== 'path';
    return (
      waivedBy === 'id' ||
      (finding.span !== undefined && collapseWhitespace(before).includes(collapseWhitespace(finding.span)))
    );
  };
  const isInstruction = contract.instructions.some((each) =>
    select(base.view, each).some(({ stable }) => {
      const text = proseOf(stable);
      return text !== '' && (text.includes(before) || before.includes(text));
    }),
  );
  const asProse: Contract = withDefaults({
    cli: contract.cli,
    ...PROSE,
    instructions: isInstruction ? ['$'] : [],
    facts: !isPartOfText || entry.rule === 'fact-lost' ? ['$'] : [],
    obligations: contract.obligations.map(({ id, anyOf }) => ({ id, anyOf })),
    rules: contract.rules,
    reader: contract.reader,
  });
  const [was, is] = [before, [...stayed, arrived].filter(Boolean).join('\n\n')].map((stdout) =>
    viewOf({ stdout, exit: 0 }, asProse),
  );
  const lost = is ? await judgeViews({ ...comparisonOf(asProse, workload, was, is), reader }) : [];
  const isStillLost = (finding: Rated): boolean =>
    lost.some(
      (other) =>
        subjectOf(other) === subjectOf(finding) || (other.rule === finding.rule && overlap(other.span, finding.span)),
    );
  return {
    refusal(finding) {
      if (entry.restatedAs !== undefined || entry.to !== undefined) return undefined;
      const hasArrived = isPartOfText ? !isStillLost(finding) : isMostlyIn(before, arrived);
      return hasArrived ? undefined : `it has not arrived at ${describeDestination(entry)}`;
    },
    found: () => (arrivals.length === 1 ? arrivals[0]?.value : arrived),
    covers: (finding) => isCovered(finding) && !isStillLost(finding),
    // A loss of an obligation is reported at the old place already.
    findings: lost
      .filter(
        ({ rule }) => !isPartOfText && (rule === 'fact-lost' || rule === 'text-removed' || rule === 'value-changed'),
      )
      .map((finding) => ({ ...finding, path: matched[0]?.path, location: locations[0] })),
  };
}

const overlap = (left?: string, right?: string): boolean =>
  left !== undefined && right !== undefined && (left.includes(right) || right.includes(left));

/** An entry may name a place as the finding shows it. A required text selects nothing. */
function selectorOf(path: NonNullable<Allowance['path']>): Selector | undefined {
  const [, kind, value = ''] = /^\{(section|pattern|text): (.*)\}$/s.exec(labelOf(path)) ?? [];
  if (kind === undefined) return path as string;
  return kind === 'text' ? undefined : kind === 'section' ? { section: value } : { pattern: value };
}
