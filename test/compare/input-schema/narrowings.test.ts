import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { narrows, schemaChanges } from '../../../src/compare/input-schema/narrowings.js';

const NAMES = ['a', 'b', 'kind'];
const SCALARS = [null, true, false, -1, 0, 1, 2, 3, 6, 0.5, 1.5, '', 'a', 'ab', 'abc'];
const scalar = fc.constantFrom(...SCALARS);
const small = fc.integer({ min: 0, max: 3 });
const some = (keywords) =>
  fc.record(keywords, { requiredKeys: 'type' in keywords ? ['type'] : [], noNullPrototype: true });

const { schema } = fc.letrec((tie) => {
  const inner = tie('schema');
  const several = fc.array(inner, { minLength: 1, maxLength: 3 });
  return {
    schema: fc.oneof(
      { maxDepth: 3, depthSize: 'medium' },
      fc.oneof(
        fc.constantFrom({}, true, false, { type: 'boolean' }, { type: ['string', 'null'] }, { $ref: '#/$defs/shared' }),
        fc.uniqueArray(scalar, { minLength: 1, maxLength: 4 }).map((values) => ({ enum: values })),
        scalar.map((value) => ({ const: value })),
        some({ type: fc.constant('string'), minLength: small, maxLength: small, pattern: fc.constantFrom('^a', 'b$') }),
        some({
          type: fc.constantFrom('integer', 'number'),
          minimum: small,
          exclusiveMaximum: small,
          multipleOf: fc.constantFrom(0.5, 2, 3),
        }),
      ),
      some({
        type: fc.constant('array'),
        items: inner,
        prefixItems: several,
        minItems: small,
        maxItems: small,
        uniqueItems: fc.boolean(),
      }),
      fc
        .tuple(
          fc.tuple(inner, inner, inner),
          some({ required: fc.subarray(NAMES), additionalProperties: inner, maxProperties: small }),
        )
        .map(([members, rest]) => ({
          type: 'object',
          properties: Object.fromEntries(NAMES.map((name, i) => [name, members[i]])),
          ...rest,
        })),
      some({
        type: fc.constant('object'),
        additionalProperties: inner,
        patternProperties: inner.map((value) => ({ '^a': value })),
      }),
      fc
        .tuple(fc.constantFrom('anyOf', 'oneOf', 'allOf'), several)
        .map(([keyword, options]) => ({ [keyword]: options })),
      inner.map((value) => ({ not: value })),
    ),
  };
});

const { call } = fc.letrec((tie) => ({
  call: fc.oneof(
    { maxDepth: 2 },
    scalar,
    fc.array(tie('call'), { maxLength: 4 }),
    fc.dictionary(fc.constantFrom(...NAMES, 'extra'), tie('call'), { noNullPrototype: true }),
  ),
}));

/** Every place that holds a schema or a keyword, as its holder and key. */
function placesIn(node) {
  if (typeof node !== 'object' || node === null) return [];
  return Object.keys(node).flatMap((key) => [[node, key], ...(key === 'enum' ? [] : placesIn(node[key]))]);
}

function edited(before, pick, how, other) {
  const after = JSON.parse(JSON.stringify(before));
  const places = placesIn(after).filter(([holder]) => holder !== after);
  const [holder, key] = places[pick % places.length];
  const value = holder[key];
  if (how === 0) Array.isArray(holder) ? holder.splice(Number(key), 1) : delete holder[key];
  else if (typeof value === 'number') holder[key] += how === 1 ? 1 : -1;
  else if (how === 1) holder[key] = other;
  else holder[key] = { [['anyOf', 'oneOf', 'allOf'][how - 2]]: [value, other] };
  return after;
}

test('a change that is reported as harmless refuses no call that the old schema accepted', () => {
  const ajv = new Ajv2020({ strict: false, meta: false, validateSchema: false, code: { optimize: false } });
  const isSchema = new Ajv2020({ strict: false });
  const calls = [...SCALARS, ...fc.sample(call, { seed: 3, numRuns: 600 })].map((value) => ({ value }));
  const changes = fc.sample(fc.tuple(schema, schema, fc.nat(), fc.nat(4), schema), {
    seed: 17,
    numRuns: 1200,
  });
  const seen = { harmless: 0, refusing: 0 };
  for (const [value, shared, pick, how, other] of changes) {
    const before = JSON.parse(JSON.stringify({ properties: { value }, $defs: { shared } }));
    const after = edited(before, pick, how, JSON.parse(JSON.stringify(other)));
    const isCircular = [before, after].some(({ $defs }) => !$defs.shared || JSON.stringify($defs).includes('$ref'));
    if (isCircular || !isSchema.validateSchema(after)) continue;
    const [accepted, accepts] = [before, after].map((one) => ajv.compile(one));
    const refused = calls.find((one) => accepted(one) && !accepts(one));
    const isHarmless = !schemaChanges(before, after).some(narrows);
    expect(isHarmless && refused && JSON.stringify({ before, after, refused })).toBeFalsy();
    expect(schemaChanges(before, structuredClone(before)).filter(narrows), JSON.stringify(before)).toEqual([]);
    seen.harmless += Number(isHarmless);
    seen.refusing += Number(refused !== undefined);
  }
  expect(seen.harmless).toBeGreaterThan(100);
  expect(seen.refusing).toBeGreaterThan(30);
});
