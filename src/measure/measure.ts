import { stableText, type ViewOptions } from '../compare/view.js';
import { formatOf } from '../formats/document.js';
import type { Contract, Reading } from '../model/contract.js';
import { memoize } from '../model/memo.js';
import type { Metric, Sizes } from '../model/sizes.js';
import type { Capture } from '../model/snapshot.js';
import { countLineBreaks } from '../model/wording.js';
import { countTokens } from './tokens.js';

export type Scale = Reading & Pick<Contract, 'tokenizer'>;

function countChars(text: string): number {
  let chars = text.length;
  for (const pair = /[\ud800-\udbff][\udc00-\udfff]/g; pair.test(text); ) chars--;
  return chars;
}

function countLines(text: string): number {
  return countLineBreaks(text) + (text === '' || text.endsWith('\n') ? 0 : 1);
}

export function measureMetric(text: string, metric: Metric, scale: Scale): number {
  switch (metric) {
    case 'bytes':
      return Buffer.byteLength(text);
    case 'chars':
      return countChars(text);
    case 'lines':
      return countLines(text);
    case 'tokens':
      return countTokens(text, scale.tokenizer);
    case 'compactChars':
      return countChars(formatOf(scale).compact?.(text) ?? text);
  }
}

export function measureText(text: string, scale: Scale): Sizes {
  const size = (metric: Metric): number => measureMetric(text, metric, scale);
  return {
    bytes: size('bytes'),
    chars: size('chars'),
    lines: size('lines'),
    tokens: size('tokens'),
    compactChars: size('compactChars'),
  };
}

export function sizesOf(capture: Capture, scale: Scale): Sizes {
  const { measured } = capture;
  if (measured?.format === scale.format && measured.tokenizer === scale.tokenizer) return measured.sizes;
  return memoize(capture, `sizes ${scale.format} ${scale.tokenizer}`, () => measureText(capture.stdout, scale));
}

/** A size that leaves volatile values out, and so is the same in every run. */
export function stableSize(capture: Capture, metric: Metric, contract: Scale & ViewOptions): number {
  const text = stableText(capture, contract);
  return text === capture.stdout ? sizesOf(capture, contract)[metric] : measureMetric(text, metric, contract);
}
