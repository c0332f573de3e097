import { Ajv, type ErrorObject, type FuncKeywordDefinition, MissingRefError, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { checkDifferences } from '../model/limits.js';
import { InvalidInput } from '../model/problem.js';
import { compiledOnce, withTimeLimit } from '../model/time-limit.js';
import { canonicalJson, type Value } from '../model/value.js';
import { compileSchemaPattern } from './pattern.js';

type Schema = Record<string, unknown>;

/** Ajv's own compares every item with every other. */
const UNIQUE_ITEMS: FuncKeywordDefinition = {
  keyword: 'uniqueItems',
  type: 'array',
  schemaType: 'boolean',
  errors: false,
  error: { message: 'must NOT have duplicate items' },
  validate: (isWanted: boolean, items: unknown[]) =>
    !isWanted || new Set(items.map(canonicalJson)).size === items.length,
};

/** Ajv's own divides doubles, and finds that 19.99 is no multiple of 0.01. */
const MULTIPLE_OF: FuncKeywordDefinition = {
  keyword: 'multipleOf',
  type: 'number',
  schemaType: 'number',
  errors: false,
  error: { message: ({ schema }) => `must be multiple of ${schema}` },
  validate: (step: number, value: number) =>
    Number.isInteger(value / step) || Number((Math.round(value / step) * step).toPrecision(15)) === value,
};

/** Ajv's code keeps errors without end, and copies them all at each `$ref` that fails. It calls this instead. */
function addErrors(errors: ErrorObject[], added: ErrorObject | ErrorObject[]): ErrorObject[] {
  for (const error of [added].flat()) errors.push(error);
  checkDifferences(errors.length);
  return errors;
}

function withBoundedErrors(source: string): string {
  return source.replace(/vErrors\.(?:push|concat)\(([\w.]+)\)/g, 'self.addErrors(vErrors, $1)');
}

/** Where a value, written in `chars` characters, breaks a user's schema. */
export function violationsOf(schema: Schema, value: Value, chars: number): ErrorObject[] {
  return withTimeLimit('The schema', chars, () => {
    const validate = compileSchema(schema);
    if (validate(value)) return [];
    const violations = validate.errors ?? [];
    validate.errors = null;
    return violations;
  });
}

/** Compiles a user's JSON Schema. No `$ref` is ever fetched. */
export function compileSchema(schema: Schema): ValidateFunction {
  return compiledOnce(JSON.stringify(schema), () => {
    const { $schema: dialect, $async: _, ...body } = schema;
    if (dialect !== undefined && !/draft-07|2020-12/.test(String(dialect))) {
      throw new InvalidInput(`The schema's dialect, ${dialect}, is not supported. Use draft-07 or 2020-12.`);
    }
    const options = {
      allErrors: true,
      strict: false,
      logger: false,
      ownProperties: true,
      code: {
        regExp: Object.assign(compileSchemaPattern, { code: 'compileSchemaPattern' }),
        process: withBoundedErrors,
      },
    } as const;
    // Only draft-07 writes a tuple as a list under `items`.
    const isDraft7 =
      dialect === undefined ? JSON.stringify(body).includes('"items":[') : String(dialect).includes('draft-07');
    const ajv = isDraft7 ? new Ajv(options) : new Ajv2020(options);
    Object.assign(ajv, { addErrors });
    for (const own of [UNIQUE_ITEMS, MULTIPLE_OF]) ajv.removeKeyword(own.keyword as string).addKeyword(own);
    formats.default(ajv);
    try {
      return ajv.compile(body);
    } catch (error) {
      if (error instanceof MissingRefError) {
        throw new InvalidInput(
          `The schema refers to ${error.missingRef}, and no $ref is fetched. Copy that schema under $defs.`,
        );
      }
      throw new InvalidInput(`The schema is not a valid JSON Schema: ${(error as Error).message}. Correct it there.`);
    }
  });
}
