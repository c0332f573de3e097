import { formatOf, PLAIN_TEXT, parseDocument, withEmbedded } from '../formats/document.js';
import type { Broken, Document } from '../formats/format.js';
import { type Reading, readingOf } from '../model/contract.js';
import { type Location, pathOf } from '../model/location.js';
import { memoize } from '../model/memo.js';
import type { Capture } from '../model/snapshot.js';
import { withTimeLimit } from '../model/time-limit.js';
import { valueAt } from '../model/value.js';
import { locationsOf, segmentsOf } from './jsonpath.js';

const keyOf = (reading: Reading): string => `decode ${JSON.stringify(readingOf(reading))}`;

/** A copy of `capture` that decodes to `document` under `reading`, whatever format it was printed in. */
export function readAs<C extends Capture>(capture: C, reading: Reading, document: Document): C {
  const copy = { ...capture };
  memoize(copy, keyOf(reading), () => document);
  return copy;
}

export function decode(capture: Capture, reading: Reading): Document | Broken {
  return memoize(capture, keyOf(reading), () => {
    if (capture.notUtf8) return { broken: 'it is not valid UTF-8' };
    // A path may go on inside what a shorter one decodes.
    const paths = Object.entries(reading.decode ?? {}).sort(([a], [b]) => segmentsOf(a).length - segmentsOf(b).length);
    return paths.reduce(
      (outer, [path, format]) => ('broken' in outer ? outer : decodeStrings(outer, path, { format })),
      parseDocument(capture.stdout, reading),
    );
  });
}

function decodeStrings(outer: Document, path: string, reading: Reading): Document | Broken {
  const root = outer.json?.plain ?? null;
  const locations = locationsOf(path, root);
  return withTimeLimit(`Decoding ${path}`, outer.text.length, () => {
    const inner: [Location, Document][] = [];
    for (const location of locations) {
      const text = valueAt(root, location);
      if (typeof text !== 'string') continue;
      const document = parseDocument(text, reading);
      if ('broken' in document) {
        const broken = `the string at ${pathOf(location)} is not ${formatOf(reading).title}: ${document.broken}`;
        return { ...document, broken, location };
      }
      inner.push([location, document]);
    }
    return withEmbedded(outer, inner);
  });
}

/** The decoded output of a run that ended by itself, if it is in its format. */
export function documentOf(capture: Capture | null | undefined, reading: Reading): Document | undefined {
  if (!capture || capture.aborted) return undefined;
  const decoded = decode(capture, reading);
  return 'broken' in decoded ? undefined : decoded;
}

/** For showing an output: what is not in its format is plain text. */
export function readLeniently(capture: Capture, reading: Reading): Document {
  const { stdout: source } = capture;
  const text = source.replaceAll('\r\n', '\n');
  return documentOf(capture, reading) ?? { format: formatOf(PLAIN_TEXT), options: {}, source, text };
}
