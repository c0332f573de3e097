# yaml-language-server: $schema=.schemas/contract.schema.json
cli: [cat]
args: ["{repo}/base.json"]
format: json
# consumer: Who reads this output, and what they decide from it.

# Every key that is there today must stay, keep its type and not be emptied.
# To protect less, name only what consumers read: "$.a" is one key, "$.a..*" all below it.
require:
  - "$..*"

# A value may change, but not be cut, recased or put in another notation.
forms:
  - "$..*"

# These must not change at all.
digests:
  - "$.signature"

# List items are matched by these members, in any order.
identity:
  "$.todos": id

budget:
  max: { tokens: 250 } # today's size, with headroom

rules:
  budget-growth: review # growth below the maximum asks for a look, and does not fail
