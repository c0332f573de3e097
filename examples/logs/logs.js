#!/usr/bin/env node
// Shows a log that is too long for an agent to read.
import { readFileSync } from 'node:fs';

const [command, file] = process.argv.slice(2);
const lines = readFileSync(file, 'utf8').trimEnd().split('\n');
const ends = [...lines.slice(0, 3), `... ${lines.length - 6} lines omitted ...`, ...lines.slice(-3)];

/** The lines whose wording, numbers aside, occurs fewer than ten times. */
function rareLines() {
  const wordingOf = (line) => line.replace(/\d+/g, '#');
  const counts = new Map();
  for (const line of lines) counts.set(wordingOf(line), (counts.get(wordingOf(line)) ?? 0) + 1);
  return lines.flatMap((line, index) => (counts.get(wordingOf(line)) < 10 ? `${index + 1}: ${line}` : []));
}

const views = {
  // Looks complete, and gives no way to the middle.
  'head-tail': () => ends,
  summary: () => [...ends, `${rareLines().length} lines are unusual. See them with: logs rare ${file}`],
  rare: rareLines,
};
console.log(views[command]().join('\n'));
