import { translate } from '../compare/translate.js';
import { editValues, FORMATS, parseDocument } from '../formats/document.js';
import type { Document, Format } from '../formats/format.js';
import { measureMetric, sizesOf } from '../measure/measure.js';
import { memoize } from '../model/memo.js';
import type { Encoding } from '../model/schemas/explanation.js';
import type { Metric } from '../model/sizes.js';
import { childOf, childrenOf, equalValues, isObject, typeOf, type Value } from '../model/value.js';
import type { Subject } from './subject.js';

/** What an output's value would cost in each format that decodes back to it, the cheapest first. */
export function encodingsOf({ output, document, scale }: Subject, metric: Metric): Encoding[] {
  const size = sizesOf(output, scale)[metric];
  return FORMATS.filter(({ isAlternative }) => isAlternative)
    .flatMap((format) => {
      const text = memoize(document, `as ${format.name}`, () => encoded(document, format));
      const cost = text === undefined ? undefined : measureMetric(text, metric, scale);
      return cost === undefined ? [] : { format: format.name, size: cost, saves: size - cost };
    })
    .sort((a, b) => a.size - b.size);
}

function encoded(document: Document, format: Format): string | undefined {
  const { json, embedded, source } = document;
  // A protocol fixes the envelope; what can change is the strings in it.
  if (embedded) {
    const edits = embedded.inner.map(([location, inner]) => ({ location, value: encoded(inner, format) }));
    const isOuter = embedded.outer.embedded === undefined;
    return isOuter && edits.every(({ value }) => value !== undefined) ? editValues(embedded.outer, edits) : undefined;
  }
  if (!json || !format.print || (format.isUntyped && !fitsCells(json.exact))) return undefined;
  const text = format.print(json.exact, { columns: json.columns });
  const back = parseDocument(text, { format: format.name });
  if ('broken' in back || !equalValues(translate(back, document).document.json?.exact, json.exact)) return undefined;
  return source.endsWith('\n') ? text : text.replace(/\n$/, '');
}

/** Whether a value is a list of flat records whose text alone tells each value, given its column's type. */
function fitsCells(value: Value): boolean {
  if (!Array.isArray(value) || value.length === 0 || !value.every(isObject)) return false;
  const names = childrenOf(value[0] as Value).map(([name]) => name);
  const fitsColumn = (name: string | number): boolean => {
    const cells = value.map((record) => childOf(record, name));
    const types = new Set(cells.map((cell) => (cell === undefined ? 'object' : typeOf(cell))));
    if (types.delete('null') && cells.includes('')) return false;
    return types.size <= 1 && !types.has('object') && !types.has('array');
  };
  return value.every((record) => Object.keys(record).length === names.length) && names.every(fitsColumn);
}
