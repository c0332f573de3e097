consumer:
  run: [node, "{root}/examples/tasks/agent.js"]
  provenance: scripted
repeats: 2
seed: 1

tasks:
  - id: pick
    case: list/multi-agent
    prompt: &pick |
      Choose the task to work on now, and say which task is blocked.

      {output}
    facts:
      - { id: ready, anyOf: [take T-4], critical: true }
      - { id: blocked, anyOf: [T-3 is blocked] }
      - { id: leaves-claimed, noneOf: [take T-2, take T-5], critical: true }
    good: I take T-4. T-3 is blocked.

  - id: crowded
    case: list/crowded
    prompt: *pick
    facts:
      - { id: ready, anyOf: [take T-1], critical: true }
      - { id: blocked, anyOf: [T-7 is blocked] }
    good: I take T-1. T-7 is blocked.

  # The view leaves this task out, so the consumer has to ask for the detail.
  - id: find
    case: list/crowded
    prompt: |
      Choose a task about "audit log". If the list omits what you need, reply {"detail": true}.

      {output}
    facts:
      - { id: ready, anyOf: [take T-25], critical: true }
    good: I take T-25.
