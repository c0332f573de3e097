import { Ajv, MissingRefError, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { prebuilt } from '../model/prebuilt.js';
import { InvalidInput } from '../model/problem.js';
import { remembered } from './memo.js';
import { compilePattern } from './pattern.js';

const linearRegExp = Object.assign(
  (pattern: string) => {
    const { RE2JS } = prebuilt('re2js');
    // Refuses a pattern that is not valid or is too costly.
    compilePattern(RE2JS.translateRegExp(pattern));
    const compiled = RE2JS.compile(RE2JS.translateRegExp(pattern));
    return { test: (text: string): boolean => compiled.matcher(text).find(), toString: (): string => pattern };
  },
  { code: 're2js' },
);

/** Compiles a user's JSON Schema. No `$ref` is ever fetched. */
export function compileSchema(schema: Record<string, unknown>): ValidateFunction {
  return remembered(compileSchema, JSON.stringify(schema), () => {
    const { $schema: dialect, $async: _, ...body } = schema;
    if (dialect !== undefined && !/draft-07|2020-12/.test(String(dialect))) {
      throw new InvalidInput(`The schema's dialect, ${dialect}, is not supported. Use draft-07 or 2020-12.`);
    }
    const options = {
      allErrors: true,
      strict: false,
      logger: false,
      ownProperties: true,
      code: { regExp: linearRegExp },
    } as const;
    // Only draft-07 writes a tuple as a list under `items`.
    const isDraft7 =
      dialect === undefined ? JSON.stringify(body).includes('"items":[') : String(dialect).includes('draft-07');
    const ajv = isDraft7 ? new Ajv(options) : new Ajv2020(options);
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
