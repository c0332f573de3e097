import type { ClaimStatus } from '../../model/schemas/trial-claims.js';
import type { FactSummary, Pair, TrialResult, Worth } from '../../model/schemas/trial-result.js';
import { counted, formatNumber, listed } from '../../model/wording.js';
import {
  type Block,
  badge,
  card,
  code,
  message,
  type Page,
  paragraph,
  type Section,
  strong,
  type Table,
  type Tone,
} from '../../render/page.js';
import { claimRows } from '../../render/trial-claims.js';
import { missesOf, pairsTable, totalsTable } from './arm-tables.js';
import type { Cost } from './dry-run.js';
import { ARMS } from './pairs.js';
import { readerSections } from './reader-sections.js';
import type { TrialHeading } from './setup.js';
import type { DryRun, TrialOutcome } from './trial.js';

const STATUS_TONE: Record<ClaimStatus, Tone> = {
  supported: 'pass',
  refuted: 'fail',
  inconclusive: 'review',
  unmeasured: 'note',
};

export const notes = (texts: string[]): Block[] => texts.map((text) => paragraph(message(text)));

export function trialPage(outcome: TrialOutcome): Page {
  return framed(outcome, 'dryRun' in outcome ? forecast(outcome) : findings(outcome));
}

export function framed(heading: TrialHeading & { resumed: number }, { sections, next, closing }: Body): Page {
  const { name, baseline, protocol, protocolDigest, warnings, resumed } = heading;
  const size = `${counted(protocol.tasks.length, 'task')} × ${counted(protocol.repeats, 'repeat')}`;
  const resuming = `The answers of ${counted(resumed, 'arm')} are from an earlier run; \`--fresh\` asks again.`;
  return {
    title: `Trial ${name}`,
    summary: `${size}, against ${baseline}, protocol ${protocolDigest.slice(0, 19)}`,
    sections: [
      ...sections,
      { title: 'Warnings', blocks: notes(warnings), isVital: true },
      { title: 'Next', blocks: notes([...(resumed > 0 ? [resuming] : []), ...next]), isUntitled: true, only: ['text'] },
    ],
    closing,
  };
}

/** `next` is for the one who ran the trial. */
export type Body = { sections: Section[]; next: string[]; closing: string };

export function costNote({ calls, tokens, atMost, readerCalls }: Cost): string {
  const withHops =
    atMost.calls > calls
      ? `, or up to ${counted(atMost.calls, 'call')} and ${counted(atMost.tokens, 'token')} if it asks for every detail`
      : '';
  const reading = readerCalls ? ` The reader would be asked at most ${counted(readerCalls, 'question')}.` : '';
  return `The trial is valid: it would make ${counted(calls, 'call')} and show the consumer ${counted(tokens, 'token')}${withHops}.${reading}`;
}

function forecast({ arms, ...cost }: DryRun): Body {
  const rows = ARMS.map((arm) => [arm, formatNumber(arms[arm].calls), formatNumber(arms[arm].tokens)]);
  return {
    sections: [
      { title: 'Dry run', blocks: [{ type: 'table', head: ['arm', 'calls', 'tokens'], rows, numeric: [1, 2] }] },
    ],
    next: [],
    closing: costNote(cost),
  };
}

function findings({ name, protocol, pairs, facts, claims, worth, conclusion, savedAs }: TrialResult): Body {
  const isWhole = pairs.every(({ valid }) => valid);
  const rows = claimRows(claims).map(([claim, status, why]) => [claim, badge(STATUS_TONE[status], status), why]);
  return {
    // Pairs and misses grow with the repeats, and must not crowd out what they add up to.
    sections: [
      { title: 'Pairs', blocks: [pairsTable(pairs), ...notes(faultNotes(pairs))] },
      { title: 'Misses', noun: 'remark', blocks: missesOf(pairs) },
      ...readerSections(protocol, pairs),
      { title: 'Totals', blocks: [totalsTable(pairs)], isVital: true },
      { title: 'Facts', blocks: [factsTable(facts), ...notes(idleFactsNote(facts))], isVital: true },
      { title: 'Worth', blocks: notes(worth ? [worthNote(worth)] : []), isVital: true },
      { title: 'Claims', blocks: [{ type: 'table', head: ['claim', 'status', 'why'], rows }], isVital: true },
      { title: 'Answers', blocks: pairs.map(answersOf), only: ['html'] },
    ],
    next: [
      isWhole
        ? `Saved as ${savedAs}, which git ignores. For a migration's \`evidence\`, add \`--report json=evidence/${name}.json\` and commit that file; no call is repeated.`
        : 'Run the trial again to repeat only the calls that could not be made.',
    ],
    closing: conclusion,
  };
}

function answersOf({ task, repeat, order, arms }: Pair): Block {
  const blocks = order.map((name) => {
    const arm = arms[name];
    const grades = arm?.facts.map(({ id, met, span, forbidden, by }) => [
      [' ', badge(met ? 'pass' : 'fail', `${id} ${met ? 'met' : 'missed'}${by ? ', by the reader' : ''}`)],
      [' ', code(forbidden ?? span ?? '')],
    ]);
    return (
      arm &&
      card([strong(name), grades], { type: 'quote', text: arm.failure ? `No answer: ${arm.failure}.` : arm.answer })
    );
  });
  return { type: 'fold', title: `${task}/${repeat}`, blocks };
}

function faultNotes(pairs: readonly Pair[]): string[] {
  return [...new Set(pairs.flatMap(({ fault }) => fault ?? []))].map((fault) => {
    const names = pairs.filter((pair) => pair.fault === fault).map(({ task, repeat }) => `${task}/${repeat}`);
    return `Invalid: ${listed(names)}. ${fault}`;
  });
}

function factsTable(facts: readonly FactSummary[]): Table {
  const rows = facts.map(({ task, id, critical, met, pairs, class: kind }) => [
    `${task}/${id}${critical ? ' (critical)' : ''}`,
    ...ARMS.map((arm) => `${met[arm]}/${pairs}`),
    kind,
  ]);
  return { type: 'table', head: ['fact', ...ARMS, 'class'], rows, numeric: [1, 2, 3] };
}

function idleFactsNote(facts: readonly FactSummary[]): string[] {
  const idle = facts.filter((fact) => fact.class !== 'discriminating').map(({ task, id }) => `${task}/${id}`);
  return idle.length > 0
    ? [`Not discriminating, as the candidate does no better than no output: ${idle.join(', ')}.`]
    : [];
}

function worthNote({ label, passRate, benefit, perThousandTokens, tasksImproved, tasks }: Worth): string {
  const signedRate = (rate: number): string => `${rate > 0 ? '+' : ''}${rate.toFixed(2)}`;
  const perTokens = perThousandTokens === null ? '' : `, or ${signedRate(perThousandTokens)} per 1,000 tokens`;
  return (
    `The candidate's output is ${label}: a pass rate of ${passRate.candidate.toFixed(2)} against ${passRate.none.toFixed(2)} ` +
    `with none is a benefit of ${signedRate(benefit)}${perTokens}, and ${tasksImproved} of ${counted(tasks, 'task')} improved.`
  );
}
