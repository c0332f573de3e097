// Two formats say the same thing in different ways. One side is put in the other's terms, so that no rule need know.

import { JSON_NUMBER, numberOf, rounded } from '../formats/builder.js';
import { withEmbedded } from '../formats/document.js';
import type { Document } from '../formats/format.js';
import { parseJson } from '../formats/json-parser.js';
import { generalPathOf, type Location, pathOf } from '../model/location.js';
import { childOf, childrenOf, isContainer, isObject, mapChildren, textOf, typeOf, type Value } from '../model/value.js';
import { matchColumns, regrouped } from './match-columns.js';
import { pairItems } from './pair-items.js';

export interface Translation {
  document: Document;
  /** Its values are no longer at the paths that its own contract knows. */
  isReshaped: boolean;
}

/** A structured document with the column names, the envelope and the types that `model` has for the same values. */
export function translate(document: Document, model: Document): Translation {
  const inParts = translateEmbedded(document, model);
  if (inParts) return inParts;
  const [own, wanted] = [document.json?.exact ?? null, model.json?.exact ?? null];
  let [exact, columns] = [own, document.json?.columns];

  if (isCutOtherwise(document, model)) {
    const names = model.json?.columns ?? [];
    [exact, columns] = [regrouped({ rows: own as Value[], columns: columns ?? [] }, names), names];
  }

  // Rows cannot be enclosed, so `{ "todos": [...] }` and the bare list are alike.
  const [isRecord, wantsRecord] = [
    model.format.isStream && isOnlyRow(own, wanted),
    document.format.isStream && isOnlyRow(wanted, own),
  ];
  const outer = model.format.isStream && !isRecord ? onlyListIn(own) : undefined;
  const envelope = document.format.isStream && !wantsRecord ? onlyListIn(wanted) : undefined;
  if (outer !== undefined) exact = childOf(own, outer) as Value;
  if (isRecord) exact = [own];
  if (wantsRecord) exact = childOf(own, 0) as Value;
  const modelRows = envelope === undefined ? wanted : childOf(wanted, envelope);

  const isUnnamed = document.options.header === false || model.options.header === false;
  if (isUnnamed && Array.isArray(exact) && Array.isArray(modelRows) && exact.every(isObject)) {
    const table = { rows: exact, columns: columns ?? namesIn(exact) };
    const matched = matchColumns(table, { rows: modelRows, columns: model.json?.columns ?? namesIn(modelRows) });
    const taken = new Set(model.json?.columns);
    const names = table.columns.map((name, at) => matched[at] ?? (taken.has(name) ? `${name} (new)` : name));
    if (names.some((name, at) => name !== table.columns[at])) {
      const newNames = new Map(table.columns.map((name, at) => [name, names[at]]));
      exact = exact.map((row) =>
        Object.fromEntries(Object.entries(row).map(([key, cell]) => [newNames.get(key), cell])),
      );
      columns &&= names;
    }
  }
  if (envelope !== undefined) exact = { [envelope]: exact };

  const isReshaped = exact !== own;
  const [isUntyped, wantsText] = [!!document.format.isUntyped, !!model.format.isUntyped];
  if (isUntyped !== wantsText) exact = retyped(exact, wanted, { isUntyped, wantsText });
  if (exact === own) return { document, isReshaped };
  return { document: { ...document, json: { ...document.json, exact, plain: rounded(exact), columns } }, isReshaped };
}

/** Whether two tables have the same header, and only the widths of their cells made it read as other columns. */
export function isCutOtherwise(document: Document | undefined, model: Document | undefined): boolean {
  const [own, other] = [document?.json, model?.json];
  if (!own?.isLayoutGuessed || !other?.isLayoutGuessed) return false;
  return own.columns?.join(' ') === other.columns?.join(' ') && own.columns?.join('\n') !== other.columns?.join('\n');
}

/** Each decoded string has a format of its own. */
function translateEmbedded({ embedded }: Document, { embedded: wanted }: Document): Translation | undefined {
  const outer = embedded && wanted && translate(embedded.outer, wanted.outer);
  if (!outer || outer.isReshaped) return undefined;
  const models = new Map(
    wanted.inner.flatMap(([at, model]) => [
      [generalPathOf(at), model],
      [pathOf(at), model],
    ]),
  );
  let isReshaped = false;
  const inner = embedded.inner.map(([at, document]): [Location, Document] => {
    const model = models.get(pathOf(at)) ?? models.get(generalPathOf(at));
    const translation = model && translate(document, model);
    isReshaped ||= translation?.isReshaped ?? false;
    return [at, translation?.document ?? document];
  });
  return { document: withEmbedded(outer.document, inner), isReshaped };
}

/** Whether an object is the one record of `rows`, and not an envelope around them. */
function isOnlyRow(object: Value, rows: Value): boolean {
  if (!isObject(object) || !Array.isArray(rows) || rows.length !== 1) return false;
  const shared = (other: Value = null): number =>
    namesIn([other]).filter((name) => childOf(rows[0], name) !== undefined).length;
  return shared(object) > shared(childOf(childOf(object, onlyListIn(object) ?? ''), 0));
}

/** The name of an object's one list or, of several, of its one list of records. */
function onlyListIn(value: Value): string | undefined {
  const lists = isObject(value) ? Object.entries(value).filter(([, member]) => Array.isArray(member)) : [];
  const [only, another] = lists.length > 1 ? lists.filter(([, list]) => isObject(childOf(list, 0))) : lists;
  return another ? undefined : only?.[0];
}

function namesIn(rows: Value[]): string[] {
  const names = new Set<string>();
  for (const row of rows) if (isObject(row)) for (const name of Object.keys(row)) names.add(name);
  return [...names];
}

/** Each scalar takes the type of its counterpart in `model`, if its text allows. */
function retyped(value: Value, model: Value | undefined, sides: { isUntyped: boolean; wantsText: boolean }): Value {
  if (model === undefined) return value;
  if (typeof value === 'string') return sides.isUntyped ? fromText(value, model) : value;
  if (typeof model === 'string') return sides.wantsText ? textOf(value) : value;
  if (Array.isArray(value) && Array.isArray(model)) {
    const counterparts = new Map(
      pairItems(model.map(asCells), value.map(asCells)).map((to, from) => [to, model[from]]),
    );
    return mapChildren(value, (item, at) => retyped(item, counterparts.get(at as number) ?? model[0], sides));
  }
  if (!isObject(value)) return value;
  // A table has a cell even for a member that the record never had.
  const members = childrenOf(value).filter(
    ([name, member]) => !(sides.isUntyped && member === '' && childOf(model, name) === undefined),
  );
  return Object.fromEntries(members.map(([name, member]) => [name, retyped(member, childOf(model, name), sides)]));
}

function fromText(text: string, model: Value): Value {
  if (typeof model === 'string') return text;
  if (text === '' || text === 'null') return null;
  if (JSON_NUMBER.test(text) && (model === null || typeOf(model) === 'number')) return numberOf(text);
  const parsed = /^(true|false)$|^[[{]/.test(text) ? parseJson(text) : undefined;
  const isOfType = parsed && 'exact' in parsed && (model === null || typeOf(parsed.exact) === typeOf(model));
  return isOfType ? parsed.exact : text;
}

/** An item as a table would show it, so that both sides pair alike. */
function asCells(item: Value): Value {
  if (!isContainer(item)) return textOf(item);
  const cells = mapChildren(item, asCells);
  return isObject(cells) ? Object.fromEntries(Object.entries(cells).filter(([, cell]) => cell !== '')) : cells;
}
