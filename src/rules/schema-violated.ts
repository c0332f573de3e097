import { preview } from '../compare/preview.js';
import type { Violation } from '../model/draft.js';
import { below } from '../model/location.js';
import { resolvePointer } from '../model/pointer.js';
import type { Comparison } from './shared/comparison.js';
import type { Rule } from './shared/rule.js';
import { schemaPromise } from './shared/weakened-schema.js';

export const rule: Rule<'schema-violated'> = {
  id: 'schema-violated',
  severity: 'fail',
  waivedBy: 'path',
  liesInCandidate: () => true,
  distinctBy: 'message',
  onOutput,
};

async function onOutput({ contract, candidate }: Comparison): Promise<Violation[]> {
  if (typeof contract.schema !== 'object' || !candidate.json) return [];
  const { violationsOf } = await import('../compare/schema.js');
  const errors = violationsOf(contract.schema, candidate.json.plain, candidate.text.length);
  // The error of an `anyOf` or `oneOf` stands for those of its branches.
  const choices = new Set(
    errors.filter(({ keyword }) => /^(anyOf|oneOf)$/.test(keyword)).map(({ schemaPath }) => `${schemaPath}/`),
  );
  return errors
    .filter(
      ({ keyword, schemaPath }) => keyword !== 'if' && ![...choices].some((choice) => schemaPath.startsWith(choice)),
    )
    .map(({ instancePath, schemaPath, params, message }) => {
      const { location, value } = resolvePointer(instancePath, candidate.json?.exact);
      const member: string | undefined = params.missingProperty ?? params.additionalProperty;
      const name = member ?? location.findLast((step) => typeof step === 'string');
      return {
        location: member === undefined ? location : below(location, member),
        message: `The schema is not met: ${member === undefined ? 'the value' : 'the object'} ${message}.`,
        next: 'Fix the output, or change the schema and accept that with `contract accept`.',
        after: preview(value),
        promise: 'schema',
        keyword: schemaPath,
        found: value,
        retires: name === undefined ? [] : [schemaPromise(name)],
      };
    });
}
