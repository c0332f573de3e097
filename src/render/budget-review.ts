import type { BudgetReview, PathChange, Redundancy } from '../model/schemas/explanation.js';
import type { Finding, MigrationReport, Report } from '../model/schemas/report.js';
import { counted, formatNumber } from '../model/wording.js';
import type { LabelledPhrase } from './page.js';
import { signed } from './summary.js';
import { trialFacts } from './trial-claims.js';

// The budget review in the words that every format shares. All of it is plain text, for the format to escape.

/** One migration's increases, for its reviewer. */
export interface JustifiedIncrease {
  migration: MigrationReport;
  limits: { title: string; facts: LabelledPhrase[] }[];
  justification: LabelledPhrase[];
}

const LIMIT_KEYS: Partial<Record<Finding['rule'], string>> = {
  'budget-exceeded': 'budget.max',
  'budget-growth': 'budget.growth',
  'budget-per-unit': 'budget.perUnit',
};

const keyOf = ({ rule, key }: Finding): string | undefined => key ?? LIMIT_KEYS[rule];

const unitOf = (finding: Finding, { metric }: BudgetReview): string =>
  keyOf(finding) === 'budget.perUnit' ? `${metric} a unit` : metric;

export function describeRedundancy({ kind, path, of, count }: Redundancy): string {
  const times = count ? ` ${counted(count, 'time')}` : '';
  if (kind === 'whitespace') return 'whitespace';
  if (kind === 'constant') return `${path} is the same in every item`;
  if (kind === 'equal-field') return `${path} equals ${of}`;
  return `${path} repeats ${of === path ? 'itself' : of}${times}`;
}

export function describeChange({ path, change, note }: PathChange): string {
  return `${path} ${signed(change)}${note ? ` (${note})` : ''}`;
}

/** For a budget finding that no migration waives: what grew, and the options. Empty for any other finding. */
export function budgetAdvice(finding: Finding): LabelledPhrase[] {
  const { review, migration, rule } = finding;
  if (!review || migration !== null) return [];
  const { longestList: list, pathMetric } = review;
  const longest = list
    ? `${list.path} has ${counted(list.items, 'item')} in ${formatNumber(list.size)} ${pathMetric}. Show a few`
    : 'Show less';
  return [
    growthFact(review),
    ['Option 1, remove redundancy', redundancyText(finding, review, 'is')],
    ['Option 2, bound the view', `${longest}, and name the command that shows the rest in a projection.`],
    [
      'Option 3, justify the increase',
      rule === 'hard-limit'
        ? 'Not open: the limit is set from outside.'
        : 'Write a migration with contract migrate, giving --consumer, --evidence and --alternatives.',
    ],
  ];
}

/** A section for each pending migration that raises a budget, or has a trial to show. */
export function justifiedIncreases({ migrations, cases, findings }: Report): JustifiedIncrease[] {
  // What grew most comes first, after the limits that were raised for good.
  const ofCases = cases.flatMap((result) => result.findings).filter(({ review }) => review);
  const reviewed = [
    ...findings.filter(({ review }) => review),
    ...ofCases.sort((a, b) => (b.budget?.increase ?? 0) - (a.budget?.increase ?? 0)),
  ];
  return migrations.flatMap((migration) => {
    const limits = reviewed.filter((finding) => finding.migration === migration.id).map(limitFacts);
    return limits.length > 0 || migration.trial
      ? { migration, limits, justification: justificationFacts(migration) }
      : [];
  });
}

function justificationFacts({ reason, justification = {}, trial }: MigrationReport): LabelledPhrase[] {
  const answer = (text: string | undefined): string => text?.trim() || '(none given)';
  return [
    ['Reason', answer(reason)],
    ['Consumer', answer(justification.consumer)],
    ['Evidence', answer(justification.evidence)],
    ['Alternatives', answer(justification.alternatives)],
    ...(trial ? trialFacts(trial) : []),
  ];
}

function limitFacts(finding: Finding): JustifiedIncrease['limits'][number] {
  const review = finding.review as BudgetReview;
  const { increase, metric, size } = review;
  const amount = (number: number): string => `${formatNumber(number)} ${unitOf(finding, review)}`;
  const whole = `${formatNumber(size)} ${metric}`;
  const isOfSize = increase?.measured === size && keyOf(finding) !== 'budget.growth';
  const figures: LabelledPhrase[] = increase
    ? [
        ['Limit', `from ${formatNumber(increase.from)} to ${amount(increase.to)}`],
        ['Measured', isOfSize ? whole : `${amount(increase.measured)}; the output has ${whole}`],
        ['Headroom', amount(increase.headroom)],
      ]
    : [
        ['Limit', finding.message],
        ['Measured', whole],
      ];
  return {
    title: `${keyOf(finding)} of ${review.case}`,
    facts: [
      ...figures,
      growthFact(review),
      ['Removing redundancy', redundancyText(finding, review, 'would have been')],
    ],
  };
}

function growthFact({ against, grew, pathMetric }: BudgetReview): LabelledPhrase {
  if (against)
    return [
      `Grew in ${pathMetric}${against === 'baseline' ? '' : ` over ${against}`}`,
      grew.map(describeChange).join(', '),
    ];
  return [`Largest in ${pathMetric}`, grew.map(({ path, change }) => `${path} ${formatNumber(change)}`).join(', ')];
}

function redundancyText(finding: Finding, review: BudgetReview, verb: string): string {
  if (!review.redundancy) return 'Not measured in an output this large; contract explain measures it.';
  const { saves, needed, largest } = review.redundancy;
  if (needed === 0) return 'None was needed: the output is within the old limit.';
  if (saves === 0) return 'None was found that the contract leaves free to remove.';
  const unit = unitOf(finding, review);
  const verdict =
    needed === undefined
      ? ''
      : `, which ${saves >= needed ? verb : verb.replace(/^\w+/, '$& not')} enough (${formatNumber(needed)} needed)`;
  const entries = largest.map((entry) => `${describeRedundancy(entry)} (${formatNumber(entry.saves)})`).join('; ');
  const scope = unit === review.metric ? '' : ` in ${review.case}`;
  return `Saves ${formatNumber(saves)} ${unit}${verdict}. Each alone${scope}: ${entries}.`;
}
