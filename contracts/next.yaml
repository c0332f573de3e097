args: [next, --json]
format: json
consumer: A coding agent takes its next task from this, and spends against the signature.

require:
  - "$..*"
  - { path: "$.decision.task", equals: T-4, workloads: [multi-agent] }
digests: ["$.decision", "$.signature"]
instructions: ["$.instruction"]
obligations:
  - { id: claim-first, in: "$.instruction", anyOf: [claim the task before, claim it before] }
  - { id: spend-once, in: "$.instruction", anyOf: [spend once, a single spend] }
volatile: ["$.generated_at"]

budget:
  max: { tokens: 200 }
