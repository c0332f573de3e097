cli: [node, "{repo}/examples/logs/logs.js"]
args: [summary, deploy.log]
format: text
workloads: [long-log]
consumer: An agent decides from this whether a deployment worked.

require:
  - { pattern: '\d+ lines omitted' }
  - { pattern: '\d+ lines are unusual' }
digests:
  - { pattern: "^INFO .+" }
projections:
  - reaches: [{ text: schema migration skipped }]
    detail: { from: { pattern: "See them with: (.+)" } }

budget:
  max: { tokens: 100 }
