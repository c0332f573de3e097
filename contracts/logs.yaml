cli: [node, "{repo}/examples/logs/logs.js"]
args: [summary, deploy.log]
format: text
workloads: [long-log]
consumer: An agent decides from this whether a deployment worked.

require:
  - { pattern: '\d+ lines omitted' }
  - { pattern: '\d+ lines are unusual' }
digests:
  - { pattern: "^(?:INFO|WARN) .+" }
projections:
  - items: { pattern: "WARN .+" } # The view may leave warnings out, as long as the detail has them all.
    reaches:
      - { text: schema migration skipped }
      - { text: "20001: WARN upload of chunk 19999 was retried" } # The last line, so the detail is not cut short.
    detail: { from: { pattern: "See them with: (.+)" } }

budget:
  max: { tokens: 100 }
