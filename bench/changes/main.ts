// npm run bench:changes -- [COUNT [FIRST_SEED]]. With a count of 1, it prints that change.
import { tryChange } from './try-change.js';

const [count = 100_000, first = 0] = process.argv.slice(2).map(Number);
const MOST_FALSE_ALARMS = 0.0001;

const blank = () => ({ changes: 0, 'must fail': 0, 'must be seen': 0, harmless: 0, 'false pass': 0, 'false alarm': 0 });
const total = blank();
const kinds: Record<string, typeof total> = {};
for (let seed = first; seed < first + count; seed++) {
  const { change, findings, error } = await tryChange(seed);
  kinds[change.kind] ??= blank();
  for (const row of [total, kinds[change.kind] as typeof total]) {
    row.changes++;
    if (change.atLeast !== 'pass') row[change.atLeast === 'fail' ? 'must fail' : 'must be seen']++;
    if (change.atMost !== 'fail') row.harmless++;
    if (error) row[error]++;
  }
  if (error) console.log(`${error}: seed ${seed}, ${change.kind}: ${change.edits.join(', ')}`);
  if (count === 1)
    console.log(
      [
        JSON.stringify(change.contract),
        ...Object.values(change.base),
        '---',
        ...Object.values(change.candidate),
        ...findings,
      ].join('\n'),
    );
}
if (count > 1) console.table({ ...kinds, total });
process.exitCode = total['false pass'] > 0 || total['false alarm'] > total.harmless * MOST_FALSE_ALARMS ? 1 : 0;
