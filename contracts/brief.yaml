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
  - { path: { pattern: 'sha256:\w+' }, sameIn: next, as: "$.signature" }
digests:
  - { pattern: 'sha256:\w+' }
  - { pattern: 'T-\d+' }
instructions: [{ section: Rules }]
obligations:
  - { id: claim-first, in: { section: Rules }, anyOf: [claim the task before, claim it before] }
  - { id: spend-once, in: { section: Rules }, anyOf: [spend once, a single spend] }

budget:
  max: { tokens: 120 }
