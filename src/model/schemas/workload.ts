import { type Static, Type } from '@sinclair/typebox';
import { Commands, closed, Name, optional, StringMap, Text, Units, Version } from './parts.js';

export const WorkloadSchema = closed(
  {
    version: optional(Version, 'The version of this file format.'),
    extends: optional(Name, 'Another workload, whose files and settings this one starts from.'),
    renamedFrom: optional(Name, "This workload's old name, whose baselines it keeps."),
    units: optional(Units, 'How much work the fixture holds, for `budget.perUnit`: a count, or one for each unit.'),
    vars: optional(StringMap, 'Values for {name} placeholders.'),
    env: optional(StringMap, "Environment variables to set, over the contract's."),
    setup: optional(Commands, 'Commands to run in the copy first.'),
    templates: optional(Type.Array(Text), 'Files (or globs) in the workload in which placeholders expand.'),
  },
  { title: 'Workload', description: 'Settings for the fixture of the same name.' },
);

export type WorkloadSettings = Static<typeof WorkloadSchema>;
