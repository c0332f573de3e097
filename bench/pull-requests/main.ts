// Usage: npm run bench:pull-requests -- [COUNT [FIRST-SEED]]. With a count of 1, it shows that pull request.
import { tryPullRequest } from './try-pull-request.js';

const [count = 200, first = 0] = process.argv.slice(2).map(Number);
const total = { 'pull requests': 0, 'false pass': 0, 'false alarm': 0 };
for (let seed = first; seed < first + count; seed++) {
  const { steps, findings, error } = await tryPullRequest(seed);
  total['pull requests']++;
  if (error) total[error]++;
  if (error || count === 1) console.log([`${error ?? 'right'}: seed ${seed}`, ...steps, ...findings].join('\n  '));
}
console.table([total]);
process.exitCode = total['false pass'] + total['false alarm'] > 0 ? 1 : 0;
