import { digestOf } from '../../compare/digest.js';
import { canonicalJson, isObject } from '../../model/value.js';

/** The checksum shows damage and edits, whatever the layout of the JSON. It is no signature. */
export function withChecksum<T extends object>(data: T): T & { checksum: string } {
  return { ...data, checksum: digestOf(canonicalJson(data)) };
}

export function isIntact(data: unknown): boolean {
  if (!isObject(data)) return false;
  const { checksum, ...rest } = data;
  return withChecksum(rest).checksum === checksum;
}
