import { SEVERITY_RANK } from '../model/rule.js';
import type { ShownRow } from '../model/schemas/explanation.js';

const CONTEXT_ROWS = 3;

/** An output this short is shown whole, if there is room. */
const SHORT = 40;

/** At most `most` rows of two outputs: those at or near the worst findings, then those at or near other changes. */
export function abridged(rows: readonly ShownRow[], most: number): ShownRow[] {
  const weights = rows.map(({ base, candidate, changed }) => {
    const marks = [...(base?.marks ?? []), ...(candidate?.marks ?? [])];
    return Math.max(changed ? 1 : 0, ...marks.map(({ severity }) => 1 + SEVERITY_RANK[severity]));
  });
  const near = weights.map((_, index) =>
    Math.max(...weights.slice(Math.max(0, index - CONTEXT_ROWS), index + CONTEXT_ROWS + 1)),
  );
  const showsAll = rows.length <= SHORT || !weights.some(Boolean);
  const kept = new Set(
    [...rows.keys()]
      .filter((index) => showsAll || near[index])
      .sort((a, b) => (near[b] as number) - (near[a] as number))
      .slice(0, most),
  );
  const shown: ShownRow[] = [];
  for (const [index, row] of rows.entries()) {
    const { skipped = 1 } = row;
    const last = shown.at(-1);
    if (kept.has(index) && !row.skipped) shown.push(row);
    else if (last?.skipped) last.skipped += skipped;
    else shown.push({ skipped });
  }
  return shown;
}
