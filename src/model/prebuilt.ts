import { createRequire } from 'node:module';
import type { ValidateFunction } from 'ajv';
import type { Tokenizer } from './contract.js';
import type { FileKind } from './schemas/index.js';

/** What scripts/build.js writes to dist/prebuilt. */
type Prebuilt = {
  re2js: typeof import('re2js');
  marked: typeof import('marked');
  entities: typeof import('entities/decode');
} & Record<Tokenizer, { pattern: string; packedRanks: Uint8Array }> &
  Record<`${FileKind}-${'test' | 'errors'}`, ValidateFunction>;

const require = createRequire(import.meta.url);
const loaded: Partial<Prebuilt> = {};

/** Loads a large module that many runs never need, without making its callers asynchronous. */
export function prebuilt<Name extends keyof Prebuilt>(name: Name): Prebuilt[Name] {
  loaded[name] ??= require(`#prebuilt/${name}`);
  return loaded[name] as Prebuilt[Name];
}
