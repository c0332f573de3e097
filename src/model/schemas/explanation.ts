import { type Static, Type } from '@sinclair/typebox';
import { METRICS } from '../sizes.js';
import { Count, described, oneOf, optional, RuleName } from './parts.js';

// What a report says about an output beyond its verdict. All of it is bounded in size.

const Path = Type.String({ description: 'A JSONPath, a Markdown section, or what some lines of a text look like.' });
const Metric = oneOf(METRICS);

const SizeRow = Type.Object({
  path: Path,
  name: Type.String({ description: 'The last step of the path.' }),
  depth: described(Count, 'Rows are in preorder; the whole output has depth 0.'),
  tokens: described(Count, 'Its tokens, with those of the rows below it.'),
  own: described(Count, 'Its tokens that no row below it has. Over all rows, these add up to the total.'),
  more: optional(Count, 'How many of its parts have no row.'),
  items: optional(Count, 'The items of a list, or how often a line occurs.'),
  protectedBy: optional(Type.String(), 'The contract key that protects it, or something in it.'),
});

const PathChange = Type.Object({
  path: Path,
  change: Type.Integer({ description: 'Negative if it shrank.' }),
  note: optional(Type.String(), 'Such as `new`, `gone` or `5 to 36 items`.'),
});

const Redundancy = Type.Object({
  kind: oneOf(['whitespace', 'repeated-subtree', 'repeated-string', 'equal-field', 'constant']),
  path: Path,
  of: optional(Type.String(), 'Where the copy that stays is.'),
  count: optional(Count, 'How many values it is, if more than one.'),
  saves: described(Count, 'Measured by taking it out of the output and counting again.'),
  protectedBy: optional(Type.String(), 'The contract key or the rule that forbids taking it out.'),
});

const Encoding = Type.Object({
  format: Type.String(),
  size: described(Count, 'Of the same value in that format; JSON is compact.'),
  saves: Type.Integer({ description: 'Negative if it costs more.' }),
});

export const BudgetReview = Type.Object({
  case: Type.String({ description: 'The case that was measured.' }),
  metric: Metric,
  size: described(Count, "The candidate's size."),
  pathMetric: oneOf(METRICS, { description: 'Of `grew` and `longestList`: `metric`, or bytes for a huge output.' }),
  against: optional(Type.String(), '`baseline`, or the id of a smaller case. If absent, `grew` has the largest paths.'),
  grew: Type.Array(PathChange),
  grewOmitted: optional(Count, 'How many paths `grew` leaves out.'),
  longestList: optional(Type.Object({ path: Path, items: Count, size: Count }), 'What a projection could bound.'),
  redundancy: optional(
    Type.Object({
      saves: Type.Number({ description: 'All that is not protected, together; per unit for a limit per unit.' }),
      needed: optional(Type.Number(), 'What it would take to keep the old limit.'),
      largest: Type.Array(Redundancy),
    }),
    'Absent for a huge output.',
  ),
  encodings: optional(Type.Array(Encoding), 'The formats that decode back to the same value, the cheapest first.'),
  increase: optional(
    Type.Object({ from: Type.Number(), to: Type.Number(), measured: Type.Number(), headroom: Type.Number() }),
    'The limit that a migration raises.',
  ),
});

const Mark = Type.Object({
  rule: RuleName,
  severity: oneOf(['fail', 'review', 'note']),
  span: optional(Type.String(), 'The words concerned.'),
});

const ShownLine = Type.Object({ number: Count, text: Type.String(), marks: Type.Optional(Type.Array(Mark)) });

const ShownRow = Type.Object({
  base: Type.Optional(ShownLine),
  candidate: Type.Optional(ShownLine),
  changed: Type.Optional(Type.Boolean()),
  skipped: optional(Count, 'How many rows are left out here.'),
});

export const Display = Type.Object({
  units: optional(Count, "The workload's units."),
  rows: optional(Type.Array(ShownRow), 'Both outputs, side by side.'),
  tree: optional(Type.Array(SizeRow), "Where the candidate's tokens are."),
});

export type SizeRow = Static<typeof SizeRow>;
export type PathChange = Static<typeof PathChange>;
export type Redundancy = Static<typeof Redundancy>;
export type Encoding = Static<typeof Encoding>;
export type BudgetReview = Static<typeof BudgetReview>;
export type Mark = Static<typeof Mark>;
export type ShownLine = Static<typeof ShownLine>;
export type ShownRow = Static<typeof ShownRow>;
export type Display = Static<typeof Display>;
