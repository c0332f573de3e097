import type { Change } from '../../compare/align.js';
import { isEdit, narrows, type SchemaChange, schemaChanges } from '../../compare/input-schema/narrowings.js';
import { isSchema } from '../../compare/input-schema/schema.js';
import { nodeAt, select } from '../../compare/select.js';
import type { View } from '../../compare/view.js';
import { type Contract, promiseId } from '../../model/contract.js';
import { type Location, pathOf, startsWith, treeOf } from '../../model/location.js';
import { memoize } from '../../model/memo.js';
import { equalValues, type Value, valueAt } from '../../model/value.js';
import { type Comparison, type Fate, fateOf } from './comparison.js';

/** An input schema that both outputs have, and that is not written the same in both. */
export interface SchemaPair {
  /** In the baseline. */
  location: Location;
  /** In the candidate. */
  place: Location;
  before: Value;
  after: Value;
  changes: SchemaChange[];
  promise: string;
}

/** What `inputSchemas` selects, leaving out what is no schema, so that `require` still applies to that. */
export function inputSchemasIn(view: View, { inputSchemas }: Contract): { location: Location; promise: string }[] {
  return inputSchemas.flatMap((path) =>
    select(view, path).flatMap(({ location, stable }) =>
      location && isSchema(stable) ? { location, promise: promiseId('inputSchemas', path) } : [],
    ),
  );
}

export function schemaPairs(comparison: Required<Comparison>): SchemaPair[] {
  const { base, candidate, contract } = comparison;
  return memoize(comparison, 'schema pairs', () =>
    inputSchemasIn(base.view, contract).flatMap(({ location, promise }) => {
      const followed = base.alignment.follow(location);
      if (!('to' in followed)) return [];
      const [before = null, after = null] = [
        valueAt(base.view.masked, location),
        valueAt(candidate.masked, followed.to),
      ];
      if (!isSchema(after) || equalValues(before, after)) return [];
      return { location, place: followed.to, before, after, changes: schemaChanges(before, after), promise };
    }),
  );
}

export function isInInputSchema(location: Location, comparison: Required<Comparison>): boolean {
  if (comparison.contract.inputSchemas.length === 0) return false;
  const roots = memoize(comparison, 'schema roots', () => treeOf(schemaPairs(comparison).map((pair) => pair.location)));
  return roots.covers(location);
}

/** The alignment's changes. Of an input schema, whose layout means nothing, they hold only the edited annotations. */
export function changesOf(comparison: Required<Comparison>): Change[] {
  const all = comparison.base.alignment.allChanges();
  if (comparison.contract.inputSchemas.length === 0) return all;
  const edits = schemaPairs(comparison).flatMap((pair) =>
    [...annotationsOf(pair).values()].filter(isEdit).map(({ before, after }): Change => {
      const location = [...pair.location, ...before.location];
      return { kind: after ? 'altered' : 'key-removed', location, before: before.value, after: after?.value };
    }),
  );
  return [...all.filter(({ location }) => !isInInputSchema(location, comparison)), ...edits];
}

type AnnotationChange = Extract<SchemaChange, { is: 'annotated' }>;

/** By their path in the old schema. One that `$ref` leads to from several arguments counts as edited if any use is. */
function annotationsOf(pair: SchemaPair): Map<string, AnnotationChange> {
  return memoize(pair, 'annotations', () => {
    const all = pair.changes.filter((change) => change.is === 'annotated');
    return new Map([...all, ...all.filter(isEdit)].map((change) => [pathOf(change.before.location), change]));
  });
}

/**
 * Where an annotation of an input schema is now, wherever the candidate lays it out. `null`: it went with an argument
 * that the schema no longer takes. Undefined: the schemas do not say.
 */
function followInSchema(location: Location, comparison: Required<Comparison>): Location | null | undefined {
  if (!isInInputSchema(location, comparison)) return undefined;
  const pair = schemaPairs(comparison).find((one) => startsWith(location, one.location)) as SchemaPair;
  const annotation = annotationsOf(pair).get(pathOf(location.slice(pair.location.length)));
  if (annotation) return annotation.after && [...pair.place, ...annotation.after.location];
  const isGone = 'goneAt' in comparison.base.alignment.follow(location);
  return isGone && pair.changes.some(narrows) ? null : undefined;
}

/** Like `fateOf`, for an instruction that may be a description in an input schema. */
export function fateOfInstruction(location: Location, comparison: Required<Comparison>): Fate {
  const place = followInSchema(location, comparison);
  if (place === undefined) return fateOf(location, comparison);
  // The argument's own finding answers for its description.
  return place === null ? { is: 'projected' } : { is: 'kept', now: nodeAt(comparison.candidate, place) };
}
