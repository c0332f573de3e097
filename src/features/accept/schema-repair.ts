import { resolvePointer } from '../../model/pointer.js';
import type { Value } from '../../model/value.js';
import type { OwnFailure } from '../../pipeline/case-facts.js';
import type { Repair } from './broken-contract.js';

/** Loosens the one keyword that a value breaks: a list of choices gains one, and any other constraint goes. */
export function schemaRepair(schema: Value, { keyword: pointer = '', location = [], found }: OwnFailure): Repair[] {
  if (!pointer.startsWith('#/')) return [];
  const { location: within, value: old } = resolvePointer(pointer, schema);
  const set = (value: unknown, at = within): Repair[] => [
    { at: ['schema'], change: { kind: 'schema', within: at, value } },
  ];
  const member = String(location.at(-1));
  switch (old === undefined ? undefined : within.at(-1)) {
    case undefined:
      return [];
    case 'required':
      return [{ at: ['schema'], change: { kind: 'schema', within, without: member } }];
    case 'additionalProperties':
      return set({}, [...within.slice(0, -1), 'properties', member]);
    case 'enum':
      return set(found, [...within, (old as Value[]).length]);
    case 'const':
      return set(found);
    case 'type':
      return set([old, found === null ? 'null' : Array.isArray(found) ? 'array' : typeof found].flat());
    default:
      return set(undefined);
  }
}
