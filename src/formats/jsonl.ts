import { LIMITS } from '../model/limits.js';
import { childrenOf, printJson, type Value } from '../model/value.js';
import type { Format } from './format.js';
import { json } from './json.js';
import { addJsonParts, parseJson } from './json-parser.js';
import { compactJson } from './json-text.js';
import { linesOf, rootPart } from './outline.js';

export const jsonl: Format = {
  ...json,
  name: 'jsonl',
  title: 'JSON Lines',
  extensions: ['jsonl', 'ndjson', 'jsonlines'],
  rank: 20,
  isStream: true,
  isAlternative: false,
  detect: (text) => (/^[^\S\n]*[^\s[{]/m.test(text) ? undefined : json.detect(text)),
  parse(text) {
    const [plain, exact]: [Value[], Value[]] = [[], []];
    const quota = { values: LIMITS.jsonValues };
    for (const { start, end } of linesOf(text)) {
      const record = parseJson(text.slice(start, end).replace(/\n$/, ''), quota);
      if ('reason' in record) return { reason: record.reason, offset: start + (record.offset ?? 0) };
      plain.push(record.plain);
      exact.push(record.exact);
    }
    return { plain, exact };
  },
  print: (records) =>
    childrenOf(records)
      .map(([, record]) => `${printJson(record)}\n`)
      .join(''),
  outline({ text }) {
    const root = rootPart('array', text);
    for (const { start, end } of linesOf(text)) addJsonParts(root, text.slice(start, end), start);
    return root;
  },
  edit: (text, edits) => (edits[0]?.[0].parent ? json.edit(text, edits) : undefined),
  compact: (text) => compactJson(text, true),
};
