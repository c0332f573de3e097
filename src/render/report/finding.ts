import { isAboutSize, stepsIn } from '../../judge/causes.js';
import type { Finding, Problem } from '../../model/schemas/report.js';
import { clip, counted, formatNumber, listed, oneLine } from '../../model/wording.js';
import { ruleOf } from '../../rules/shared/registry.js';
import {
  type Block,
  type Card,
  card,
  code,
  codeList,
  joined,
  list,
  message,
  muted,
  type Phrase,
  paragraph,
  spansOf,
  strong,
} from '../page.js';
import { groupProblems, sourceOf } from '../summary.js';
import { budgetAdvice, growthPhrase, TO_JUSTIFY } from './budget.js';
import type { Story } from './stories.js';

export interface CardOptions {
  all?: boolean;
  /** The most lines of evidence from each side. */
  quoted?: number;
  /** The advice that the page has given so far, which it does not repeat. */
  advised?: Set<string>;
  /** A question follows, in place of the next step. */
  isAsked?: boolean;
}

const distinct = <T>(values: T[]): T[] => [...new Set(values)];

function placeOf({ key, namedPath, path, heading }: Finding): string {
  return clip(key ?? namedPath ?? (path === '$' ? (heading ? `{section: ${heading}}` : '') : path), 200);
}

/** What an object or an instruction lost, if the story is that it was cut down. */
function cutOf({ occurrences }: Story): { holder: string; losses: string[] } | undefined {
  const holder = occurrences.find(({ cutFrom }) => cutFrom)?.cutFrom;
  if (!holder) return undefined;
  const losses = occurrences.flatMap(({ finding: { span, path }, cutFrom }) =>
    cutFrom ? (span ?? stepsIn(path).slice(stepsIn(cutFrom).length).join('').replace(/^\./, '')) : [],
  );
  return { holder, losses: distinct(losses) };
}

export const storyTitle = (story: Story): Phrase => joined([strong(story.finding.rule), storyPlace(story)], ' ');

export function storyPlace(story: Story): Phrase {
  const { finding } = story;
  const { count, span, added = [], left = added } = finding;
  const holder = span === undefined ? cutOf(story)?.holder : undefined;
  const place: Phrase = [
    { as: 'place', text: holder ? clip(holder, 200) : placeOf(finding) },
    left.length > 0 && [': ', codeList(left, 6)],
  ];
  return joined([place, count && !holder ? `(${counted(count, 'time')})` : ''], ' ');
}

const cutNouns = ({ rule }: Finding): [whole: string, part: string] =>
  rule === 'fact-lost' ? ['text', 'fact'] : ['instruction', 'obligation'];

/** What happened, in one sentence. */
function storyMessage(story: Story, most = 8): Phrase {
  const { finding } = story;
  const { renamed, renamedItems = [], span } = finding;
  const losses = cutOf(story)?.losses;
  // A rule that is sure of a rename has said so, and names the new key.
  const renames = [...(renamed && !finding.message.includes(`\`${renamed.to}\``) ? [renamed] : []), ...renamedItems];
  const guesses = renames.slice(0, most).map(({ from, to }) => [code(from), ' was renamed to ', code(to)]);
  if (renames.length > 0) return [message(finding.message), ' It seems that ', joined(guesses, ', and '), '.'];
  if (!losses) return message(finding.message);
  if (span === undefined) return [`It lost ${counted(losses.length, 'value')}: `, codeList(losses, most), '.'];
  const [whole, part] = cutNouns(finding);
  return `The ${whole} lost ${counted(losses.length, part)}.`;
}

/** The story's other items, places and rules. */
function alsoOf(story: Story, most: number): Phrase[] {
  const { finding, occurrences } = story;
  const isCut = finding.span === undefined && cutOf(story);
  const origins = occurrences.filter(({ follows, finding: { rule } }) => !follows && rule === finding.rule);
  const places = distinct(origins.map((each) => (isCut && each.cutFrom) || placeOf(each.finding)));
  const others = places.filter((place) => place && place !== (isCut ? isCut.holder : placeOf(finding)));
  const items = distinct(origins.flatMap(({ finding: { item, items = item ? [item] : [] } }) => items));
  const rules = distinct(occurrences.flatMap(({ finding: own }) => (own.severity === 'note' ? [] : own.rule))).filter(
    (rule) => rule !== finding.rule,
  );
  return [
    items.length > 1 && ['In ', codeList(items, 2 * most), '.'],
    others.length > 0 &&
      !isAboutSize(finding) &&
      (most > 1 ? ['Also at ', codeList(others, most), '.'] : `Also at ${counted(others.length, 'other place')}.`),
    rules.length > 0 &&
      !(most > 1 && isAboutSize(finding) && finding.severity === 'fail') &&
      `With it: ${rules.join(', ')}.`,
  ];
}

function whereOf({ finding, subjects }: Story, most: number): Phrase {
  return joined([codeList(subjects, most), finding.output && ['(', code(finding.output), ')']], ' ');
}

/** The one layout of a finding, with the others of its cause. */
export function storyCard(story: Story, { all = false, quoted, advised, isAsked }: CardOptions = {}): Card {
  const { finding, occurrences } = story;
  const { severity, migration, suspects = [], next } = finding;
  const most = (count: number): number => (all ? Number.POSITIVE_INFINITY : count);
  const suspected = suspects.slice(0, most(8)).map(({ kind, span }) => [code(oneLine(span, 100)), ` (${kind})`]);
  const also = joined(alsoOf(story, most(3)), ' ');
  const facts = budgetAdvice(story, isAsked).filter(([label]) => label !== TO_JUSTIFY || !advised?.has(label));
  for (const [label] of facts) advised?.add(label);
  const isNew = next && !isAsked && facts.length === 0 && !advised?.has(next);
  if (isNew) advised?.add(next);
  return {
    type: 'card',
    tone: severity,
    label: severity,
    title: storyTitle(story),
    where: joined([whereOf(story, most(4)), code(sourceOf(finding))], ' · '),
    blocks: [
      paragraph(storyMessage(story, most(12))),
      evidenceOf(story, quoted),
      suspects.length > 0 && paragraph('Suspect: ', joined(suspected, ', ')),
      also.length > 0 && paragraph(also),
      all && occurrences.length > 1 && list(occurrences.map(({ finding: own, subject }) => findingLine(own, subject))),
      migration && paragraph('Waived by the migration ', code(migration), '.'),
      isNew && paragraph(muted('Next: '), message(next)),
      facts.length > 0 && { type: 'facts', facts },
    ],
  };
}

function evidenceOf(story: Story, most: number | undefined): Block | undefined {
  const { rule, span, before, after, afterIsStderr } = story.finding;
  const losses = cutOf(story)?.losses;
  if (losses)
    return span === undefined
      ? undefined
      : { type: 'diff', before: losses.map((loss) => oneLine(loss, 200)).join('\n'), most };
  if (after && afterIsStderr) return { type: 'quote', text: after };
  return { type: 'diff', before, after, byWord: ruleOf(rule).isAboutWords && Boolean(before && after), most };
}

/** A story for which there is no room for a card. */
export function storyLine(story: Story): Phrase {
  const { finding } = story;
  const { severity, rule, span, before, after, added, left = added, renamed, suspects } = finding;
  const losses = cutOf(story)?.losses;
  const sides = [before, after].map((side) => side && code(oneLine(side, 60)));
  const isQuoted = !(span || left || losses || renamed || ruleOf(rule).isAboutWords);
  const spans =
    losses &&
    span &&
    listed(
      losses.map((loss) => `"${oneLine(loss, 50)}"`),
      3,
    );
  const quote = isQuoted && (before || after) && [before && !after && 'Was: ', joined(sides, ' → ')];
  const evidence = (spans || quote) && [
    spans || quote,
    !spansOf(spans || quote)
      .at(-1)
      ?.text.endsWith('…') && '.',
  ];
  const where = whereOf(story, 3);
  const said = spansOf(storyMessage(story, 5)).map((part) => ({ ...part, text: clip(part.text, 200) }));
  return [
    { as: 'label', tone: severity, text: `${severity.toUpperCase()} ` },
    [storyTitle(story), spansOf(where).length > 0 && [' in ', where], ': '],
    joined(
      [
        said,
        evidence,
        suspects?.[0] && ['Suspect: ', code(oneLine(suspects[0].span, 80)), '.'],
        growthPhrase(finding, 2),
        ...alsoOf(story, 1),
      ],
      ' ',
    ),
  ];
}

function findingLine(finding: Finding, subject: string): Phrase {
  return storyLine({ cause: '', finding, occurrences: [], subjects: subject ? [subject] : [] });
}

/** A few words for what a story lost, if it is about a loss. */
export function lossOf(story: Story): Phrase {
  const { finding, subjects } = story;
  const { rule, before, span, left, renamed, renamedItems = [] } = finding;
  const cut = cutOf(story);
  const place = placeOf(finding) || listed(subjects, 1);
  if (renamed) return underNewName(renamed);
  if (cut)
    return [
      span ? counted(cut.losses.length, cutNouns(finding)[1]) : `${formatNumber(cut.losses.length)} values`,
      ' of ',
      code(span ? place : clip(cut.holder, 200)),
    ];
  if (left) {
    const gone = left.filter((name) => !renamedItems.some(({ from }) => from === name));
    return joined([codeList(gone, 3), ...renamedItems.slice(0, 3).map(underNewName)], ', ');
  }
  if (span) {
    const words = (finding.parts ?? [span]).map((part) => `"${oneLine(part, 50)}"`);
    const within =
      finding.item ??
      stepsIn(finding.path)
        .findLast((step) => step !== '[*]')
        ?.replace(/^\./, '') ??
      finding.heading;
    return [listed(words, 2), within && [' in ', code(clip(within, 60))]];
  }
  if (finding.key === 'contract') return ['the contract ', codeList(subjects)];
  const isAnyValue = ruleOf(rule).distinctBy !== 'message' && !(finding.after && ruleOf(rule).isPinned);
  return before !== undefined && finding.key === undefined && isAnyValue && code(place);
}

const underNewName = ({ from, to }: NonNullable<Finding['renamed']>): Phrase => [
  code(from),
  ' (renamed to ',
  code(to),
  ')',
];

/** A few words for a failure that is no loss. */
export function breachOf({ finding, subjects }: Story): Phrase {
  const { item, items = item ? [item] : [], key, message: said } = finding;
  const place = key ?? (items.length > 0 ? undefined : placeOf(finding));
  const where = place ? code(place) : codeList(items.length > 0 ? items : subjects, 2);
  const words = oneLine(said, 90).replace(/\.$/, '');
  return joined([where, message(words.replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase()))], ': ');
}

export function problemCards(problems: readonly Problem[], label: 'error' | 'warning' = 'error'): Card[] {
  return groupProblems(problems).map(({ problem, cases }) => {
    const [first = '', ...rest] = problem.message.split('\n');
    const where = joined([code(sourceOf(problem)), codeList(cases)], ' · ');
    // What a program printed last says why it stopped.
    const printed: Block = { type: 'quote', text: rest.slice(-12).join('\n') };
    const shown = where.length > 0 ? card(where, paragraph(message(first)), printed) : card(message(first), printed);
    return { ...shown, tone: label === 'error' ? 'invalid' : 'review', label };
  });
}
