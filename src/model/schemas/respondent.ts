import { type Static, Type } from '@sinclair/typebox';
import { Argv, closed, described, optional, StringMap, Text } from './parts.js';

/** The keys of a program that answers prompts: a reader, or a trial's consumer. */
export const respondentKeys = {
  run: described(Argv, 'Any executable: prompt on stdin, answer on stdout. {repo} and {root} expand.'),
  env: optional(StringMap, 'Environment variables to set.'),
  passEnv: optional(Type.Array(Text), 'The names of environment variables to pass on.'),
  timeout: optional(
    Type.Number({ exclusiveMinimum: 0, maximum: 86_400, expected: 'seconds, above 0 and at most 86400' }),
    'Seconds for one call; 120 by default.',
  ),
};

export const ReaderSchema = closed(respondentKeys, {
  expected: 'a map with `run`, such as { run: [llm, -m, some-model] }',
});

export type WrittenRespondent = Static<typeof ReaderSchema>;
