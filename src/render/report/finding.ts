import type { Finding, Problem } from '../../model/schemas/report.js';
import { clip, collapseWhitespace, counted } from '../../model/wording.js';
import { ruleOf } from '../../rules/shared/registry.js';
import { budgetAdvice, type JustifiedIncrease } from '../budget-review.js';
import {
  type Block,
  type Card,
  card,
  code,
  codeList,
  joined,
  message,
  muted,
  type Phrase,
  paragraph,
  strong,
} from '../page.js';
import { type FindingGroup, groupProblems, sourceOf } from '../summary.js';

export function findingTitle({ rule, key, path, count }: Finding): Phrase {
  const place = clip(key ?? (path === '$' ? '' : path), 200);
  return joined([strong(rule), { as: 'place', text: place }, count ? `(${counted(count, 'time')})` : ''], ' ');
}

export function findingCard({ finding, subjects }: FindingGroup, all = false): Card {
  const { severity, migration, suspects = [], next } = finding;
  const suspected = suspects.map(({ kind, span }) => [code(clip(collapseWhitespace(span), 100)), ` (${kind})`]);
  const facts = budgetAdvice(finding);
  return {
    type: 'card',
    tone: severity,
    label: severity,
    title: findingTitle(finding),
    where: joined([codeList(subjects, all ? subjects.length : 4), code(sourceOf(finding))], ' · '),
    blocks: [
      paragraph(message(finding.message)),
      evidence(finding),
      suspects.length > 0 && paragraph('Suspect: ', joined(all ? suspected : suspected.slice(0, 8), ', ')),
      migration && paragraph('Waived by the migration ', code(migration), '.'),
      next && paragraph(muted('Next: '), message(next)),
      facts.length > 0 && { type: 'facts', facts },
    ],
  };
}

function evidence({ rule, before, after, afterIsStderr }: Finding): Block {
  if (after && afterIsStderr) return { type: 'quote', text: after };
  const byWord = ruleOf(rule).isAboutWords && Boolean(before && after);
  return { type: 'diff', before, after, byWord };
}

/** The budget review of one migration. */
export function increaseCard({ migration, limits, justification }: JustifiedIncrease, all = false): Card {
  const shown = all ? limits : limits.slice(0, 4);
  const left = limits.length - shown.length;
  const blocks: Card['blocks'] = [
    ...shown.map(({ title, facts }) => card(code(title), { type: 'facts', facts })),
    left > 0 && paragraph(muted(`… ${counted(left, 'more limit')} (--all shows them)`)),
    { type: 'facts', facts: justification },
  ];
  return { ...card(code(migration.file), ...blocks), tone: 'review', label: 'budget review' };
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
