import picomatch from 'picomatch/posix.js';
import type { View } from '../compare/view.js';
import type { Draft, Rated } from '../model/draft.js';
import { memoize } from '../model/memo.js';
import type { Allowance, Migration } from '../model/schemas/migration.js';
import type { Metric } from '../model/sizes.js';
import { formatNumber, listed } from '../model/wording.js';
import type { Comparison } from '../rules/shared/comparison.js';
import { isWaivable } from '../rules/shared/registry.js';
import type { Weakening } from '../rules/shared/weakening.js';
import { falseClaim } from './waivers/claims.js';
import { destinationOf, type Move } from './waivers/destination.js';
import { type Aliases, itemsOf } from './waivers/items.js';
import { matches, unquotedPart } from './waivers/match.js';
import { followMove } from './waivers/moves.js';
import type { JudgedOutputs } from './waivers/outputs.js';

/** One entry of a pending migration. */
export interface Waiver {
  migration: Migration;
  entry: Allowance;
}

/** What migrations did in a run. */
export interface WaiverUsage {
  /** The entries that matched a finding. */
  used: Set<Allowance>;
  /** For each promise whose loss was waived, the entry that did it. */
  retired: Map<string, Waiver>;
}

export const noWaiverUsage = (): WaiverUsage => ({ used: new Set(), retired: new Map() });

/** Whether a contract name, case id or glob selects a case. */
export function selectsCase(pattern: string, contract: string, workload: string): boolean {
  const isMatch = memoize(selectsCase, pattern, () => picomatch(pattern.replace(/\/$/, '') || '/', { dot: true }));
  return isMatch(contract) || isMatch(`${contract}/${workload}`);
}

/** `names` are the contract's name and any name it had before. */
export function waiversFor(
  migrations: readonly Migration[],
  names: readonly string[],
  workloads: readonly string[],
): Waiver[] {
  const applies = (pattern: string): boolean =>
    names.some((name) => workloads.some((workload) => selectsCase(pattern, name, workload)));
  return migrations.flatMap((migration) =>
    migration.allow.flatMap((entry) => ((entry.cases ?? migration.cases).some(applies) ? { migration, entry } : [])),
  );
}

export function waived<F extends Rated>(finding: F, migration: string): F {
  return { ...finding, migration, severity: finding.severity === 'note' ? 'note' : 'review', next: undefined };
}

/** The outputs in which a `movedTo` is looked up: those of this case, or of another contract. */
export type Destinations = (destination: ReturnType<typeof destinationOf>) => View[];

/** Waives a case's findings. What did not arrive whole where an entry says that it moved is a finding too. */
export async function waiveCase(
  findings: readonly Rated[],
  waivers: readonly Waiver[],
  { outputs, comparisons, viewsAt }: { outputs: JudgedOutputs; comparisons: Comparison[]; viewsAt: Destinations },
  usage: WaiverUsage,
): Promise<Rated[]> {
  const moves = new Map<Waiver, Move>();
  for (const waiver of waivers) {
    const { entry } = waiver;
    const matched = entry.movedTo === undefined ? [] : findings.filter((finding) => matches(entry, finding, outputs));
    if (matched.length > 0)
      moves.set(waiver, await followMove(entry, matched, viewsAt(destinationOf(entry)), comparisons));
  }
  const accepted = new Set<Waiver>();
  const judged = waive(findings, waivers, outputs, usage, { moves, accepted });
  const held = [...moves].filter(([waiver]) => accepted.has(waiver));
  if (held.length === 0) return judged;
  const covered = judged.map((finding) => {
    const [waiver] =
      (finding.migration === null && finding.severity === 'fail' && held.find(([, move]) => move.covers(finding))) ||
      [];
    return waiver ? accept(finding, waiver, usage) : finding;
  });
  const others = waivers.filter((waiver) => waiver.entry.movedTo === undefined);
  return [
    ...covered,
    ...waive(
      held.flatMap(([, move]) => move.findings),
      others,
      outputs,
      usage,
    ),
  ];
}

function accept<F extends Rated>(finding: F, waiver: Waiver, usage: WaiverUsage): F {
  for (const promise of finding.retires ?? []) usage.retired.set(promise, waiver);
  return waived(finding, waiver.migration.id);
}

export function waive<F extends Rated & Partial<Weakening>>(
  findings: readonly F[],
  waivers: readonly Waiver[],
  outputs: JudgedOutputs,
  usage: WaiverUsage,
  { moves, accepted }: { moves?: ReadonlyMap<Waiver, Move>; accepted?: Set<Waiver> } = {},
): F[] {
  const declared = new DeclaredItems(waivers);
  // An entry that quotes one loss exactly is not about another, whose words it happens to hold.
  const spans = new Set(waivers.length > 0 ? findings.flatMap(({ rule, span }) => (span ? rule + span : [])) : []);
  const isForOther = ({ rule, span = '' }: Allowance, finding: F): boolean =>
    span !== finding.span && spans.has(rule + span);
  return findings.map((finding) => {
    if (waivers.length === 0 || !isWaivable(finding.rule)) return finding;
    const things = declared.isEmpty ? [] : itemsOf(finding, outputs).things;
    const matching = declared
      .waiversFor(things)
      .filter(({ entry }) => matches(entry, finding, outputs) && !isForOther(entry, finding));
    for (const { entry } of matching) usage.used.add(entry);
    const refusals = matching.map((waiver) => {
      const move = moves?.get(waiver);
      const found = move ? move.found(finding) : finding.found;
      return (
        finding.blocked ??
        move?.refusal(finding) ??
        falseClaim(waiver.entry, { found, became: finding.became }, outputs) ??
        shortfall(waiver.entry, matching, finding)
      );
    });
    const sound = matching.filter((_, index) => refusals[index] === undefined);
    const unquoted = unquotedPart(
      sound.map(({ entry }) => entry),
      finding,
    );
    const willing = unquoted ? [] : sound;
    const whole = willing.find(({ entry }) => !entry.items);
    const unnamed = whole ? [] : declared.take(things, willing);
    const waiver = whole ?? (unnamed.length === 0 ? willing[0] : undefined);
    if (waiver) {
      accepted?.add(waiver);
      return accept(finding, waiver, usage);
    }
    const [first] = willing.length > 0 ? willing : matching;
    const why = willing.length > 0 ? `its \`items\` lack ${listed(unnamed)}` : (refusals[0] ?? unquoted);
    if (first) return { ...finding, next: `${first.migration.file} does not waive it: ${why}.` };
    const { output } = finding;
    const near = output && waivers.find(({ entry }) => !entry.items && matches({ ...entry, output }, finding, outputs));
    return near
      ? { ...finding, next: `${near.migration.file} does not waive it: no entry has \`output: ${output}\`.` }
      : finding;
  });
}

/** Each name in an entry's `items` is good for one item. */
class DeclaredItems {
  private readonly general: Waiver[];
  private readonly byName = new Map<string, Waiver[]>();
  private readonly unspent = new Map<string, Waiver[]>();

  constructor(waivers: readonly Waiver[]) {
    this.general = waivers.filter(({ entry }) => !entry.items);
    for (const waiver of waivers) {
      for (const name of waiver.entry.items ?? []) {
        for (const map of [this.byName, this.unspent]) if (!map.get(name)?.push(waiver)) map.set(name, [waiver]);
      }
    }
  }

  get isEmpty(): boolean {
    return this.byName.size === 0;
  }

  /** The entries without `items`, and those that name one of these. */
  waiversFor(things: Aliases[]): Waiver[] {
    return [...this.general, ...new Set(things.flat().flatMap((name) => this.byName.get(name) ?? []))];
  }

  /** Spends a name of the `willing` entries on each thing, and returns the things that got none. */
  take(things: Aliases[], willing: Waiver[]): string[] {
    const spend = (name: string): boolean => {
      const holders = this.unspent.get(name) ?? [];
      const index = holders.findIndex((holder) => willing.includes(holder));
      return index >= 0 && holders.splice(index, 1).length > 0;
    };
    return things.flatMap((aliases) => (aliases.some(spend) ? [] : (aliases[0] as string)));
  }
}

/** Migrations add up, so that two increases in one branch are judged together against its base. */
export function allowedIncrease(waivers: readonly Waiver[], metric: Metric): number {
  const largest = new Map<Migration, number>();
  for (const { migration, entry } of waivers)
    largest.set(migration, Math.max(largest.get(migration) ?? 0, entry.upTo?.[metric] ?? 0));
  return [...largest.values()].reduce((sum, amount) => sum + amount, 0);
}

function shortfall(entry: Allowance, matching: readonly Waiver[], { budget }: Draft): string | undefined {
  if (!entry.upTo) return undefined;
  if (!budget) return 'no `upTo` can bound this edit';
  const allowed = allowedIncrease(matching, budget.metric);
  if (budget.increase <= allowed) return undefined;
  return `its \`upTo\` allows ${formatNumber(allowed)} ${budget.metric}, and the increase is ${formatNumber(budget.increase)}`;
}
