import { compileSelector, containsText, select } from '../../compare/select.js';
import { viewOf } from '../../compare/view.js';
import { type Contract, labelOf } from '../../model/contract.js';
import { detailLabel, detailOutputs, guardedAmong } from '../../model/outputs.js';
import { InvalidInput } from '../../model/problem.js';
import type { Selector } from '../../model/schemas/contract.js';
import type { Problem } from '../../model/schemas/report.js';
import type { Snapshot } from '../../model/snapshot.js';
import type { HistoryEntry, Sighting } from './result.js';

type Seen = Omit<Sighting, 'case'>;

const keyOf = ({ output, path, span }: Seen): string => JSON.stringify([output, path, span]);

/** Follows each `--path` and `--span` through the outputs of each case, from the oldest commit on. */
export class Watch {
  private readonly byCase = new Map<string, Seen[]>();
  private readonly everSeen = new Set<string>();

  constructor(
    private readonly paths: readonly Selector[],
    private readonly spans: readonly string[],
  ) {
    for (const path of paths) compileSelector(path);
    if (spans.some((span) => span.trim() === ''))
      throw new InvalidInput('--span is empty. Give the words to look for.');
  }

  get isIdle(): boolean {
    return this.paths.length + this.spans.length === 0;
  }

  rename(from: string, to: string): void {
    this.byCase.set(to, this.byCase.get(from) ?? []);
    this.byCase.delete(from);
  }

  /** Takes a case's next output, or none if the case was removed. */
  advance(id: string, output?: { snapshot: Snapshot; contract: Contract }): Pick<HistoryEntry, 'lost' | 'gained'> {
    const before = this.byCase.get(id) ?? [];
    const now = output && !this.isIdle ? this.seenIn(output.snapshot, output.contract) : [];
    this.byCase.set(id, now);
    for (const { path, span } of now) this.everSeen.add(keyOf({ path, span }));
    const without = (some: Seen[], others: Seen[]): Sighting[] =>
      some.filter((seen) => !others.map(keyOf).includes(keyOf(seen))).map((seen) => ({ case: id, ...seen }));
    return { lost: without(before, now), gained: without(now, before) };
  }

  /** Otherwise a typing mistake would read as "never lost". */
  warnings(): Problem[] {
    return [...this.paths.map((path): Seen => ({ path: labelOf(path) })), ...this.spans.map((span): Seen => ({ span }))]
      .filter((wanted) => !this.everSeen.has(keyOf(wanted)))
      .map(({ path, span }) => ({
        message: `No output in this range has \`${path ?? span}\`. Check its spelling, or start the range earlier.`,
      }));
  }

  private seenIn(snapshot: Snapshot, contract: Contract): Seen[] {
    const views = [
      { output: undefined, view: viewOf(snapshot, contract) },
      ...detailOutputs(contract).map((named, index) => ({
        output: detailLabel(index),
        view: viewOf(snapshot.outputs?.[named.name], named.contract),
      })),
      ...guardedAmong(contract, Object.keys(snapshot.outputs ?? {})).map((named) => ({
        output: named.name,
        view: viewOf(snapshot.outputs?.[named.name], named.contract),
      })),
    ];
    return views.flatMap(({ output, view }) => [
      ...this.paths
        .filter((path) => view && select(view, path).length > 0)
        .map((path) => ({ output, path: labelOf(path) })),
      ...this.spans.filter((span) => view && containsText(view, span)).map((span) => ({ output, span })),
    ]);
  }
}
