import { preview } from '../../compare/preview.js';
import { nodeAt, proseOf, type Selection, select } from '../../compare/select.js';
import { viewOf } from '../../compare/view.js';
import { PROSE } from '../../formats/document.js';
import { type Contract, isRequiredText, labelOf, subjectOfLabel, withDefaults } from '../../model/contract.js';
import type { Rated } from '../../model/draft.js';
import { distinctBy } from '../../model/group.js';
import { pathOf, treeOf } from '../../model/location.js';
import type { Allowance } from '../../model/schemas/migration.js';
import { forEachChild, typeOf, type Value } from '../../model/value.js';
import { collapseWhitespace } from '../../model/wording.js';
import { type Comparison, comparisonOf } from '../../rules/shared/comparison.js';
import { ruleOf } from '../../rules/shared/registry.js';
import { judgeViews } from '../content.js';
import { subjectOf } from '../rate.js';
import { type Arrival, describeDestination, isMostlyIn, type Move } from './destination.js';

function scalarsIn(value: Value, found: string[] = []): string[] {
  if (typeof value === 'string' || typeOf(value) === 'number')
    found.push(typeof value === 'string' ? value : preview(value));
  else forEachChild(value, (child) => scalarsIn(child, found));
  return found;
}

/** Where either side is text, words are compared: facts and, if they were promised, obligations must arrive. */
export async function movedText(
  entry: Allowance,
  matched: Rated[],
  arrivals: Arrival[],
  comparison: Required<Comparison>,
): Promise<Move> {
  const { contract, workload, base, reader } = comparison;
  const locations = distinctBy(
    matched.flatMap(({ location }) => (location ? [location] : [])),
    pathOf,
  );
  // An entry may name a place as a finding shows it.
  const subject = subjectOfLabel(labelOf(entry.path ?? '$'));
  const textOf = (parts: Selection[]): string => parts.flatMap(({ stable }) => scalarsIn(stable)).join('\n\n');
  const textAtPath = (): string => (isRequiredText(subject) ? subject.text : textOf(select(base.view, subject)));
  const before = locations.length > 0 ? textOf(locations.map((location) => nodeAt(base.view, location))) : textAtPath();
  const arrived = textOf(arrivals);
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
