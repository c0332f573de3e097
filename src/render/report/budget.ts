import { formatOf } from '../../formats/document.js';
import { isAboutSize } from '../../judge/causes.js';
import { groupBy } from '../../model/group.js';
import type { BudgetReview, PathChange, Redundancy } from '../../model/schemas/explanation.js';
import type { Finding, MigrationReport } from '../../model/schemas/report.js';
import { counted, formatNumber } from '../../model/wording.js';
import { contractKeyOf, isWaivable } from '../../rules/shared/registry.js';
import {
  type Card,
  card,
  code,
  codeList,
  joined,
  type LabelledPhrase,
  message,
  moreWithAll,
  type Phrase,
} from '../page.js';
import { signed } from '../summary.js';
import { trialFacts } from '../trial-claims.js';
import type { Story } from './stories.js';

type Reviewed = Finding & { review: BudgetReview };

export const TO_JUSTIFY = 'To justify the increase';

/** How many items a bounded view is taken to keep. */
const SHOWN_ITEMS = 3;
const BYTES_A_TOKEN = 4;

const isPerUnit = (finding: Finding): boolean => contractKeyOf(finding) === 'budget.perUnit';
const unitOf = (finding: Reviewed): string => finding.review.metric + (isPerUnit(finding) ? ' a unit' : '');

function reviewedIn({ occurrences }: Story): Reviewed[] {
  return occurrences
    .map(({ finding }) => finding)
    .filter((finding): finding is Reviewed => finding.review !== undefined);
}

export function describeRedundancy({ kind, path, of, count }: Redundancy): string {
  const times = count ? ` ${counted(count, 'time')}` : '';
  if (kind === 'whitespace') return 'whitespace';
  if (kind === 'constant') return `${path} is the same in every item`;
  if (kind === 'equal-field') return `${path} equals ${of}`;
  return `${path} repeats ${of === path ? 'itself' : of}${times}`;
}

export function encodingName(format: string): string {
  const { title, compact } = formatOf({ format });
  return compact ? `compact ${title}` : title;
}

/** The formats in which the output would keep the limit. */
function encodingText({ budget, key, review: { encodings = [], metric, redundancy } }: Reviewed): string | undefined {
  const needed = redundancy?.needed || (key ? 0 : (budget?.measured ?? 0) - (budget?.limit ?? 0));
  const enough = encodings.filter(({ saves }) => needed > 0 && saves >= needed);
  const savings = enough.map(({ format, saves }) => `${formatNumber(saves)} ${metric} as ${encodingName(format)}`);
  return enough.length > 0 ? `The same value saves ${savings.join(', ')}.` : undefined;
}

export function describeChange({ path, change, note }: PathChange): string {
  return `${path} ${signed(change)}${note ? ` (${note})` : ''}`;
}

/** For an increase that no migration waives: what grew, and the options that would keep every limit that it passes. */
export function budgetAdvice(story: Story, isAsked = false): LabelledPhrase[] {
  const all = reviewedIn(story);
  const [lead] = all;
  if (!lead || !isAboutSize(lead) || story.finding.migration !== null) return [];
  if (lead.severity !== 'fail') return [growthFact(lead.review)];
  const failing = all.filter(({ severity }) => severity === 'fail');
  const { redundancy, longestList: list, pathMetric } = lead.review;
  if (isAsked && redundancy?.saves) return [growthFact(lead.review), ['Redundant', redundancyText(lead, 'is')]];
  if (isAsked)
    return [growthFact(lead.review), ['Redundant', redundancy ? 'Nothing was found.' : redundancyText(lead, '')]];
  const options: (LabelledPhrase | false | undefined)[] = [
    (!redundancy || failing.every(isEnoughToTrim)) && ['To remove redundancy', redundancyText(lead, 'is')],
    failing.every((each) => !isPerUnit(each) && encodingText(each)) && ['To change the format', encodingText(lead)],
    list &&
      failing.every(isEnoughToBound) && [
        'To bound the view',
        `${list.path} has ${counted(list.items, 'item')} in ${formatNumber(list.size)} ${pathMetric}. Show a few, and name the command that shows the rest in a projection.`,
      ],
    failing.every(({ rule }) => isWaivable(rule))
      ? [
          TO_JUSTIFY,
          message('Run `contract accept`, and say who needs it, on what evidence, and why less will not do.'),
        ]
      : ['Next', 'Print less. The limit is set from outside, so no justification can raise it.'],
  ];
  const others = [...groupBy(failing, ({ rule }) => (rule === lead.rule ? undefined : rule)).values()];
  const also: LabelledPhrase[] =
    others.length > 0
      ? [
          [
            'Also',
            joined(
              others.map(([first]) => message(first?.message ?? '')),
              ' ',
            ),
          ],
        ]
      : [];
  // What grew says more than what is large.
  const { review } = all.find((each) => each.review.against && each.review.case === lead.review.case) ?? lead;
  return [...also, growthFact(review), ...options.flatMap((option) => (option ? [option] : []))];
}

function isEnoughToTrim({ review: { redundancy } }: Reviewed): boolean {
  return redundancy !== undefined && redundancy.saves >= (redundancy.needed ?? Number.POSITIVE_INFINITY);
}

function isEnoughToBound(finding: Reviewed): boolean {
  const { budget, review } = finding;
  const { longestList: list, metric, pathMetric } = review;
  if (!list || !budget || list.items <= SHOWN_ITEMS) return false;
  const saves = (list.size * (1 - SHOWN_ITEMS / list.items)) / (pathMetric === metric ? 1 : BYTES_A_TOKEN);
  return isPerUnit(finding) || saves >= budget.measured - budget.limit;
}

/** One block for each increase that a migration waives, then its justification. */
export function increaseCard(
  migration: MigrationReport,
  waived: Story[],
  most = Number.POSITIVE_INFINITY,
): Card | undefined {
  const increases = waived
    .filter(({ finding }) => finding.migration === migration.id)
    .flatMap((story) => limitCard(story) ?? []);
  if (increases.length === 0 && !migration.trial) return undefined;
  const left = increases.length - most;
  const blocks: Card['blocks'] = [
    ...increases.slice(0, most),
    moreWithAll(left, 'increase'),
    { type: 'facts', facts: justificationFacts(migration) },
  ];
  return { ...card(code(migration.file), ...blocks), tone: 'review', label: 'budget review' };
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

function limitCard(story: Story): Card | undefined {
  const waived = reviewedIn(story).filter(({ migration }) => migration !== null);
  // A limit that the contract raises outlasts the change, so it comes before one that is only waived.
  const weight = ({ key, review }: Reviewed): number =>
    (key ? 1e12 : 0) + (review.increase ? review.increase.to - review.increase.from : 0);
  const [lead, ...others] = waived.sort((a, b) => weight(b) - weight(a));
  if (!lead) return undefined;
  const { increase, metric, size } = lead.review;
  const amount = (number: number): string => `${formatNumber(number)} ${unitOf(lead)}`;
  const whole = `${formatNumber(size)} ${metric}`;
  const isOfSize = !increase || (increase.measured === size && contractKeyOf(lead) !== 'budget.growth');
  const raised = others.filter(({ key }) => key).map((finding) => [message(finding.message), ' ']);
  const facts: (LabelledPhrase | false | undefined)[] = [
    ['Limit', increase ? `from ${formatNumber(increase.from)} to ${amount(increase.to)}` : message(lead.message)],
    ['Measured', isOfSize ? whole : `${amount(increase.measured)}; the output has ${whole}`],
    increase && ['Headroom', amount(increase.headroom)],
    raised.length > 0 && ['Also', raised],
    growthFact(lead.review),
    isEnoughToTrim(lead) &&
      lead.review.redundancy?.needed !== 0 && ['Removing redundancy', redundancyText(lead, 'would have been')],
    !isPerUnit(lead) && encodingText(lead) !== undefined && ['Another format', encodingText(lead)],
  ];
  const more = story.subjects.filter((subject) => subject.includes('/') && subject !== lead.review.case);
  return card([code(`${contractKeyOf(lead)} of ${lead.review.case}`), more.length > 0 && [', with ', codeList(more)]], {
    type: 'facts',
    facts: facts.flatMap((fact) => (fact ? [fact] : [])),
  });
}

function growthFact(review: BudgetReview, most = review.grew.length): LabelledPhrase {
  const { against, grewOmitted = 0, pathMetric } = review;
  // The whole output says nothing beside its parts.
  const grew = review.grew.filter(({ path, note }) => path !== '$' || note || review.grew.length === 1);
  const paths = grew
    .slice(0, most)
    .map((entry) => (against ? describeChange(entry) : `${entry.path} ${formatNumber(entry.change)}`));
  const left = grewOmitted + grew.length - paths.length;
  const text = paths.join(', ') + (left > 0 ? `, and ${counted(left, 'more path')}` : '');
  return [
    against ? `Grew in ${pathMetric}${against === 'baseline' ? '' : ` over ${against}`}` : `Largest in ${pathMetric}`,
    text,
  ];
}

export function growthPhrase({ review }: Finding, most: number): Phrase {
  return review && `${growthFact(review, most).join(': ')}.`;
}

function redundancyText(finding: Reviewed, verb: string): string {
  const { redundancy, metric, case: id } = finding.review;
  if (!redundancy) return 'Not measured in an output this large; contract explain measures it.';
  const { saves, needed = 0, largest } = redundancy;
  const unit = unitOf(finding);
  const entries = largest.map((entry) => `${describeRedundancy(entry)} (${formatNumber(entry.saves)})`).join('; ');
  return `Saves ${formatNumber(saves)} ${unit}, which ${verb}${saves < needed ? ' not' : ''} enough (${formatNumber(needed)} needed). Each alone${unit === metric ? '' : ` in ${id}`}: ${entries}.`;
}
