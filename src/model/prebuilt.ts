import { createRequire } from 'node:module';
import type { ValidateFunction } from 'ajv';
import type { FileKind } from './schemas/index.js';
import type { Tokenizer } from './sizes.js';

interface Libraries {
  re2js: typeof import('re2js');
  marked: typeof import('marked');
  entities: typeof import('entities/decode');
  saxes: typeof import('saxes');
  'js-yaml': typeof import('js-yaml');
  'csv-parse/sync': typeof import('csv-parse/sync');
  'string-width': typeof import('string-width');
  '@toon-format/toon': typeof import('@toon-format/toon');
}

/** What scripts/build.js writes to dist/prebuilt. */
type Prebuilt = Libraries &
  Record<Tokenizer, { pattern: string; packedRanks: Uint8Array }> &
  Record<`${FileKind}-${'test' | 'errors'}`, ValidateFunction>;

const require = createRequire(import.meta.url);
const loaded: Partial<Prebuilt> = {};

/** Loads a large module that many runs never need, without making its callers asynchronous. */
export function prebuilt<Name extends keyof Prebuilt>(name: Name): Prebuilt[Name] {
  loaded[name] ??= require(`#prebuilt/${name}`);
  return loaded[name] as Prebuilt[Name];
}
