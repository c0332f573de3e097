// Damage that takes nothing out of the output.

import { listPath } from '../../../compare/align.js';
import { simpleSteps } from '../../../compare/jsonpath.js';
import { select } from '../../../compare/select.js';
import type { View } from '../../../compare/view.js';
import { type Contract, isAbsence, isPattern, labelOf } from '../../../model/contract.js';
import { generalPathOf, type Location } from '../../../model/location.js';
import { childOf, childrenOf, equalValues, isObject, printJson, type Value, valueAt } from '../../../model/value.js';
import { inputSchemasIn } from '../../../rules/shared/input-schemas.js';
import { type Damage, type DamageKind, editing, editOf } from './damage.js';

export function arrangementDamage(view: View, contract: Contract): Damage[] {
  return [
    ...movedColumns(view),
    ...reordered(view, contract),
    ...addedContent(view, contract),
    ...inputSchemasIn(view, contract).flatMap(({ location }) => narrowed(view, location)),
  ];
}

/** Puts `value` at `location`. `about` is the place that the report names. */
function putting(view: View, kind: DamageKind, location: Location, value: Value, about = location): Damage {
  const hit = printJson(valueAt(view.json?.exact, about) ?? null);
  return {
    kind,
    path: generalPathOf(about),
    location,
    hit,
    ...editing(view, () => [{ location, value }]),
    subjects: () => [],
  };
}

function movedColumns({ json, format, options, masked }: View): Damage[] {
  const { columns = [], exact = null } = json ?? {};
  return (childrenOf(masked).length > 0 ? columns : []).slice(1).map((name, before) => {
    const path = generalPathOf([0, name]);
    const swapped = columns.toSpliced(before, 2, name, columns[before] as string);
    const apply = (): string => format.print?.(exact, { ...options, columns: swapped }) ?? '';
    return { kind: 'move-column', path, hit: name, apply, subjects: () => [path] };
  });
}

function reordered(view: View, { ordered }: Contract): Damage[] {
  return ordered.flatMap((selector) =>
    select(view, view.json && typeof selector === 'string' ? listPath(selector) : selector).flatMap(
      ({ value, stable, location, range }): Damage[] => {
        if (location && Array.isArray(value) && Array.isArray(stable) && !equalValues(stable, stable.toReversed()))
          return [putting(view, 'reorder', location, value.toReversed())];
        const lines = range ? String(value).trimEnd().split('\n') : [];
        if (!range || new Set(String(stable).trim().split('\n')).size < 2) return [];
        const edit = editOf(view.text, range, `${lines.reverse().join('\n')}\n`);
        return [{ kind: 'reorder', path: labelOf(selector), ...edit, subjects: () => [] }];
      },
    ),
  );
}

/** Brings in what an entry with `absent` forbids, where its path says what that is. */
function addedContent(view: View, { require }: Contract): Damage[] {
  return require.filter(isAbsence).flatMap(({ path }): Damage[] => {
    if (!view.json) {
      const isAll = path === '$' || (isPattern(path) && view.text.trim() === '');
      const apply = (): string => `${view.text}Done.\n`;
      return isAll ? [{ kind: 'add-content', path: labelOf(path), hit: 'Done.', apply, subjects: () => [] }] : [];
    }
    const steps = (typeof path === 'string' && simpleSteps(path)?.map((step) => step ?? 0)) || [];
    const [owner, name] = [valueAt(view.json.exact, steps.slice(0, -1)), steps.at(-1)];
    if (name === undefined || !(typeof name === 'string' ? isObject(owner) : Array.isArray(owner))) return [];
    const grown = Array.isArray(owner) ? [...owner, 'added'] : { ...(owner as object), [name]: 'added' };
    return [putting(view, 'add-content', steps.slice(0, -1), grown, steps)];
  });
}

/** Removes each property of an input schema, requires each that is optional, and takes a value from each `enum`. */
function narrowed(view: View, location: Location): Damage[] {
  const schema = valueAt(view.json?.exact, location);
  if (!isObject(schema)) return [];
  const required = Array.isArray(schema.required) ? schema.required : [];
  return childrenOf(schema.properties ?? null).flatMap(([name, property]) => {
    const at = [...location, 'properties', name];
    const values = childOf(property, 'enum');
    const without = {
      ...schema,
      properties: Object.fromEntries(childrenOf(schema.properties ?? null).filter(([other]) => other !== name)),
      ...(required.includes(name) && { required: required.filter((other) => other !== name) }),
    };
    const quoted = (quote: string, damage: Damage): Damage => ({ ...damage, quote });
    return [
      quoted('removed', putting(view, 'narrow-input', location, without, at)),
      ...(required.includes(name)
        ? []
        : [
            quoted(
              'required',
              putting(view, 'narrow-input', location, { ...schema, required: [...required, name] }, at),
            ),
          ]),
      ...(Array.isArray(values) && values.length > 1
        ? [putting(view, 'narrow-input', [...at, 'enum'], values.slice(1))]
        : []),
      ...narrowed(view, at),
    ];
  });
}
