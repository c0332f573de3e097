args: [list, --json]
format: json
consumer: A coding agent scans this for work, and follows `detail` when it needs the rest.

require:
  - "$..*"
  - { path: "$.total", equals: 36, workloads: [crowded] }
projections:
  - items: "$.todos"
    total: "$.total"
    omitted: "$.omitted"
    detail: { from: "$.detail" }

budget:
  max: { tokens: { small: 80, crowded: 250, multi-agent: 200 } }
  perUnit: { tokens: 6 }
  hard: { bytes: 30000, source: The example's host cuts tool results at 30 kB. }
