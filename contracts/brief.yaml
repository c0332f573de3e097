args: [next]
format: markdown
consumer: The same decision as `next`, pasted into an agent's prompt.

require:
  - { section: Blocked }
  - { section: Rules }
  - { section: Signature }
  - { pattern: '^# Next for \w+' }
  - { pattern: '^T-\d+: .+' }
  - { text: Nothing is blocked, workloads: [small] }
digests:
  - { pattern: 'sha256:\w+' }
  - { pattern: 'T-\d+' }
instructions: [{ section: Rules }]

budget:
  max: { tokens: 120 }
