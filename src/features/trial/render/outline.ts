import type { ClaimStatus } from '../../../model/schemas/trial-claims.js';
import type { FactSummary, Pair, TrialResult, Worth } from '../../../model/schemas/trial-result.js';
import { counted, formatNumber, listed } from '../../../model/wording.js';
import { claimRows } from '../../../render/trial-claims.js';
import { ARMS } from '../pairs.js';
import type { DryRun, TrialOutcome } from '../trial.js';
import { missesOf, pairsTable, totalsTable } from './arm-tables.js';

// What a trial's page says, in the order in which it is read. Each format only lays it out.

export interface Table {
  head: string[];
  rows: string[][];
  /** The columns that hold figures. */
  numeric: number[];
}

/** What an arm got wrong, and the consumer's words. */
export interface Miss {
  summary: string;
  quote: string;
}

export interface Part {
  title: string;
  table?: Table;
  misses?: Miss[];
  /** Our own sentences, in which backticks mark code. */
  notes?: string[];
}

export interface Outline {
  title: string;
  subtitle: string;
  parts: Part[];
  /** For the one who ran it. */
  next: string[];
  closing: string;
}

const STATUS_TONE: Record<ClaimStatus, 'pass' | 'fail' | 'review' | 'note'> = {
  supported: 'pass',
  refuted: 'fail',
  inconclusive: 'review',
  unmeasured: 'note',
};

/** The tone of a cell in the `status` column. */
export function toneOf({ head }: Table, column: number, cell: string): (typeof STATUS_TONE)[ClaimStatus] | undefined {
  return head[column] === 'status' ? STATUS_TONE[cell as ClaimStatus] : undefined;
}

export function outlineOf(outcome: TrialOutcome): Outline {
  const { name, baseline, protocol, protocolDigest, warnings, resumed } = outcome;
  const { parts, next, closing } = 'dryRun' in outcome ? forecast(outcome) : findings(outcome);
  const size = `${counted(protocol.tasks.length, 'task')} × ${counted(protocol.repeats, 'repeat')}`;
  const resuming = `The answers of ${counted(resumed, 'arm')} are from an earlier run; \`--fresh\` asks again.`;
  return {
    title: `Trial ${name}`,
    subtitle: `${size}, against ${baseline}, protocol ${protocolDigest.slice(0, 19)}`,
    parts: [...parts, { title: 'Warnings', notes: warnings }].filter(
      ({ table, misses = [], notes = [] }) => (table?.rows.length ?? 0) + misses.length + notes.length > 0,
    ),
    next: [...(resumed > 0 ? [resuming] : []), ...next],
    closing,
  };
}

type Body = Pick<Outline, 'parts' | 'next' | 'closing'>;

function forecast({ arms, calls, tokens, atMost }: DryRun): Body {
  const rows = ARMS.map((arm) => [arm, formatNumber(arms[arm].calls), formatNumber(arms[arm].tokens)]);
  const withHops =
    atMost.calls > calls
      ? `, or up to ${counted(atMost.calls, 'call')} and ${counted(atMost.tokens, 'token')} if it asks for every detail`
      : '';
  return {
    parts: [{ title: 'Dry run', table: { head: ['arm', 'calls', 'tokens'], rows, numeric: [1, 2] } }],
    next: [],
    closing: `The trial is valid: it would make ${counted(calls, 'call')} and show the consumer ${counted(tokens, 'token')}${withHops}.`,
  };
}

function findings({ name, pairs, facts, claims, worth, conclusion, savedAs }: TrialResult): Body {
  const isWhole = pairs.every(({ valid }) => valid);
  return {
    parts: [
      { title: 'Pairs', table: pairsTable(pairs), notes: faultNotes(pairs) },
      { title: 'Misses', misses: missesOf(pairs) },
      { title: 'Totals', table: totalsTable(pairs) },
      { title: 'Facts', table: factsTable(facts), notes: idleFactsNote(facts) },
      { title: 'Worth', notes: worth ? [worthNote(worth)] : [] },
      { title: 'Claims', table: { head: ['claim', 'status', 'why'], rows: claimRows(claims), numeric: [] } },
    ],
    next: [
      isWhole
        ? `Saved as ${savedAs}, which git ignores. For a migration's \`evidence\`, add \`--report json=evidence/${name}.json\` and commit that file; no call is repeated.`
        : 'Run the trial again to repeat only the calls that could not be made.',
    ],
    closing: conclusion,
  };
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
  return { head: ['fact', ...ARMS, 'class'], rows, numeric: [1, 2, 3] };
}

function idleFactsNote(facts: readonly FactSummary[]): string[] {
  const idle = facts.filter((fact) => fact.class !== 'discriminating').map(({ task, id }) => `${task}/${id}`);
  return idle.length > 0
    ? [`Not discriminating, as the candidate does no better than no output: ${idle.join(', ')}.`]
    : [];
}

function worthNote({ label, passRate, benefit, perThousandTokens, tasksImproved, tasks }: Worth): string {
  const signed = (rate: number): string => `${rate > 0 ? '+' : ''}${rate.toFixed(2)}`;
  const perTokens = perThousandTokens === null ? '' : `, or ${signed(perThousandTokens)} per 1,000 tokens`;
  return (
    `The candidate's output is ${label}: a pass rate of ${passRate.candidate.toFixed(2)} against ${passRate.none.toFixed(2)} ` +
    `with none is a benefit of ${signed(benefit)}${perTokens}, and ${tasksImproved} of ${counted(tasks, 'task')} improved.`
  );
}
