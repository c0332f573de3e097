import type { Arm, ArmName, Pair, Usage } from '../../model/schemas/trial-result.js';
import { formatNumber, listed } from '../../model/wording.js';
import { type Card, card, type Table } from '../../render/page.js';
import { signed } from '../../render/summary.js';
import { ARMS, validPairs } from './pairs.js';
import { sum, totalUsage, USAGE_KINDS } from './usage.js';

type UsageKind = keyof Usage;

function reportedKinds(pairs: readonly Pair[]): UsageKind[] {
  return USAGE_KINDS.filter((kind) =>
    pairs.some(({ arms }) => ARMS.some((arm) => arms[arm]?.usage?.[kind] !== undefined)),
  );
}

const headOf = (kinds: UsageKind[]): string[] => [
  'facts met',
  'critical misses',
  'forbidden',
  'tokens',
  'hops',
  ...kinds,
];

/** The cells under `headOf`, for one arm or the sum of several. */
function figuresOf(arms: Arm[], kinds: UsageKind[]): string[] {
  const facts = arms.flatMap((arm) => arm.facts);
  const usage = totalUsage(arms.map((arm) => arm.usage));
  const amount = (kind: UsageKind, value: number | undefined): string => {
    if (value === undefined) return '-';
    return kind === 'cost' ? String(Number(value.toPrecision(6))) : formatNumber(value);
  };
  return [
    `${facts.filter(({ met }) => met).length}/${facts.length}`,
    ...[
      facts.filter(({ met, critical }) => critical && !met).length,
      facts.filter(({ forbidden }) => forbidden !== undefined).length,
      sum(arms.map(({ tokensShown }) => tokensShown)),
      sum(arms.map(({ hops }) => hops)),
    ].map(formatNumber),
    ...kinds.map((kind) => amount(kind, usage?.[kind])),
  ];
}

/** Every pair, with its arms in the order in which they ran. */
export function pairsTable(pairs: readonly Pair[]): Table {
  const kinds = reportedKinds(pairs);
  const figures = headOf(kinds);
  const rows = pairs.flatMap((pair) =>
    pair.order.map((name, position) => {
      const arm = pair.arms[name];
      const cells = arm && pair.valid ? figuresOf([arm], kinds) : figures.map(() => '-');
      const remark = name === 'candidate' ? comparisonOf(pair) : '';
      return [position === 0 ? `${pair.task}/${pair.repeat}` : '', `${position + 1}. ${name}`, ...cells, remark];
    }),
  );
  return {
    type: 'table',
    head: ['pair', 'order', ...figures, 'against the base'],
    rows,
    numeric: figures.map((_, index) => index + 2),
  };
}

function comparisonOf({ comparison }: Pair): string {
  if (!comparison) return 'invalid';
  const { overlap, tokens, usage, lost } = comparison;
  return [
    `overlap ${overlap.toFixed(2)}`,
    `tokens ${signed(tokens)}`,
    usage && `usage ${usage}`,
    lost.length > 0 && `lost ${listed(lost, 3)}`,
  ]
    .filter(Boolean)
    .join(', ');
}

export function totalsTable(all: readonly Pair[]): Table {
  const pairs = validPairs(all);
  const kinds = reportedKinds(pairs);
  const figures = headOf(kinds);
  const armsOf = (name: ArmName): Arm[] => pairs.map(({ arms }) => arms[name]);
  const rows = (pairs.length > 0 ? ARMS : []).map((name) => [name, ...figuresOf(armsOf(name), kinds)]);
  return { type: 'table', head: ['arm', ...figures], rows, numeric: figures.map((_, index) => index + 1) };
}

/** Pairs in which an arm went wrong in the same way are told together. `none` is meant to miss, but not to crash. */
export function missesOf(pairs: readonly Pair[]): Card[] {
  const groups = new Map<string, { summary: string; quote: string; pairs: string[] }>();
  for (const { task, repeat, arms } of validPairs(pairs)) {
    for (const name of ARMS) {
      const arm = arms[name];
      if (name === 'none' ? arm.receipt.exit === 0 : !arm.failure && arm.facts.every(({ met }) => met)) continue;
      const miss = { summary: `${name} ${shortfallOf(arm)}.`, quote: arm.stderr ?? arm.answer };
      const key = JSON.stringify([task, miss]);
      const group = groups.get(key) ?? { ...miss, pairs: [] };
      group.pairs.push(`${task}/${repeat}`);
      groups.set(key, group);
    }
  }
  return [...groups.values()].map(({ pairs: names, summary, quote }) => ({
    ...card(`${listed(names)}: ${summary}`, { type: 'quote', text: quote }),
    tone: 'review',
  }));
}

const READER_SAID = { yes: 'said yes', no: 'said no', unsure: 'was unsure', misquoted: 'quoted what is not there' };

function shortfallOf({ failure, facts }: Arm): string {
  if (failure) return `got no answer: ${failure}`;
  const missed = facts
    .filter(({ met }) => !met)
    .map(
      ({ id, critical, forbidden, verdict }) =>
        `${id}${critical ? ' (critical)' : ''}${forbidden ? ` by saying "${forbidden}"` : ''}${verdict ? ` (the reader ${READER_SAID[verdict]})` : ''}`,
    );
  return `missed ${missed.join(', ')}`;
}
