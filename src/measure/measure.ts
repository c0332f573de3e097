import { stableText, type ViewOptions } from '../compare/view.js';
import { compactJson } from '../formats/json-text.js';
import { type Contract, type Format, isJsonFormat } from '../model/contract.js';
import { memoize } from '../model/memo.js';
import type { Metric, Sizes } from '../model/sizes.js';
import type { Capture } from '../model/snapshot.js';
import { collapseWhitespace, countLineBreaks } from '../model/wording.js';
import { countTokens } from './tokens.js';

export type Scale = Pick<Contract, 'format' | 'tokenizer'>;

function countChars(text: string): number {
  let chars = text.length;
  for (const pair = /[\ud800-\udbff][\udc00-\udfff]/g; pair.test(text); ) chars--;
  return chars;
}

function countLines(text: string): number {
  return countLineBreaks(text) + (text === '' || text.endsWith('\n') ? 0 : 1);
}

/** The output without the whitespace that carries no meaning in its format. */
export function compactText(text: string, format: Format): string {
  return isJsonFormat(format) ? compactJson(text, format === 'jsonl') : collapseWhitespace(text);
}

export function measureMetric(text: string, metric: Metric, { format, tokenizer }: Scale): number {
  switch (metric) {
    case 'bytes':
      return Buffer.byteLength(text);
    case 'chars':
      return countChars(text);
    case 'lines':
      return countLines(text);
    case 'tokens':
      return countTokens(text, tokenizer);
    case 'compactChars':
      return countChars(isJsonFormat(format) ? compactText(text, format) : text);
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
