import { type ObjectOptions, type SchemaOptions, type TProperties, type TSchema, Type } from '@sinclair/typebox';
import type { RuleId } from '../rule.js';
import type { Metric } from '../sizes.js';

// A schema's `expected` completes "... must be ___" in the error that a user sees.
// `asTyped` marks text that people write without quotes, even when it looks like a number.

export const NAME_PATTERN = '^[A-Za-z0-9][\\w.-]*$';

export const closed = <T extends TProperties>(properties: T, options: ObjectOptions = {}) =>
  Type.Object(properties, { additionalProperties: false, ...options });

export const optional = <T extends TSchema>(schema: T, description: string) =>
  Type.Optional({ ...schema, description } as T);

export const described = <T extends TSchema>(schema: T, description: string): T => ({ ...schema, description });

export const text = (description: string) => Type.String({ description });

export const oneOf = <const T extends string>(values: readonly T[], options: SchemaOptions = {}) =>
  Type.Unsafe<T>({ type: 'string', enum: values, ...options });

export const mapOf = <T extends TSchema>(values: T, options: SchemaOptions = {}) =>
  Type.Unsafe<Record<string, T['static']>>({ type: 'object', additionalProperties: values, ...options });

export const Name = Type.String({
  pattern: NAME_PATTERN,
  expected: 'a name of letters, digits, `_`, `.` and `-` that starts with a letter or digit',
});

export const Text = Type.String({ pattern: '\\S', expected: 'text that is not empty' });

export const Count = Type.Integer({ minimum: 0, expected: 'a whole number, 0 or more, with no unit or separator' });

const Word = Type.String({ asTyped: true, expected: 'one word; quote it if it holds `{`, `[`, `:` or `,`' });

export const Words = Type.Array(Word, {
  expected: 'a list of words, such as [list, --json]; no shell splits a line into words',
});

export const Argv = Type.Array(Word, {
  minItems: 1,
  expected: 'a list of words that starts with a program, such as [node, cli.js]',
});

export const Commands = Type.Array(Argv, { expected: 'a list of commands, each a list of words: [[npm, ci]]' });

export const StringMap = mapOf(Type.String({ asTyped: true, expected: 'text; quote it if it starts with `{` or `[`' }));

export const perMetric = <T extends TSchema>(limit: T) =>
  ({
    bytes: optional(limit, 'UTF-8 bytes.'),
    chars: optional(limit, 'Unicode code points.'),
    lines: optional(limit, 'Lines.'),
    tokens: optional(limit, "Tokens, counted with the contract's tokenizer."),
    compactChars: optional(limit, 'Characters of JSON without insignificant whitespace.'),
  }) satisfies Record<Metric, TSchema>;

export const Version = Type.Literal(1, { expected: '1; a later format needs a later release of contract' });

/** The build fills in the rules' ids, which this folder cannot import. */
export const RuleName = Type.Unsafe<RuleId>({ type: 'string', enum: '$ruleIds' });

export const Units = Type.Union([Count, mapOf(Count)], {
  expected: 'a whole number, or a map from each unit to one, such as { todos: 36, agents: 2 }',
});
