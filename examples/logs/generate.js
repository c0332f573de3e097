// Writes deploy.log: 20,000 routine lines and, deep among them, one quiet line that matters.
import { writeFileSync } from 'node:fs';

const lines = Array.from({ length: 20_000 }, (_, index) =>
  index % 4000 === 3999 ? `WARN upload of chunk ${index} was retried` : `INFO uploaded chunk ${index}`,
);
lines.splice(13_370, 0, 'INFO schema migration skipped: the database is read-only');
writeFileSync('deploy.log', `${lines.join('\n')}\n`);
