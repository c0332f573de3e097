cli: [node, "{repo}/bin/contract.js"]
args: [diff, base.json, candidate.json, --require, "$.todos[*].owner", --digest, "$.signature", --json]
format: json
exit: 1
workloads: [report]
consumer: Scripts and the GitHub Action read contract's own JSON report.
build: [[npm, run, build]]

require:
  - "$..*"
digests:
  - "$.version"
  - "$..verdict"
  - "$.cases[*].change"
  - "$.cases[*].base"
  - "$.cases[*].candidate"
  - "$.cases[*].findings[*]['rule', 'severity', 'path', 'count']"
