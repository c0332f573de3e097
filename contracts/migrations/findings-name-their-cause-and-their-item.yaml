reason: Findings name their cause and their item.
cases: [report/report]
allow:
  - { rule: budget-growth, upTo: { tokens: 55 } }
justification:
  consumer: An agent groups findings by cause, and names the item to its user.
  evidence: docs/reports.md
  alternatives: Without them each reader must align the two outputs again to learn which item a finding is in.
