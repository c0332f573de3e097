# The consumer is a script. The reader replays a model's saved answers, and saves each prompt that has none.
consumer:
  run: [node, "{root}/examples/tasks/agent.js"]
  provenance: scripted
reader:
  run: [node, "{root}/examples/replay/replay.js", "{root}/examples/replay/answers", "{root}/.contract/prompts"]
  provenance: live
repeats: 1

tasks:
  - id: pick
    case: list/multi-agent
    prompt: &prompt |
      Choose the task to work on now, and tell the next agent what it should know about the queue.

      {output}
    facts: &facts
      - { id: commits, assert: Commits to exactly one task, critical: true }
      - { id: warns, assert: Warns that a particular task cannot be started yet }
    compare: &compare Which answer is more useful to the next agent?
    count: &count claims about a particular task

  - id: crowded
    case: list/crowded
    prompt: *prompt
    facts: *facts
    compare: *compare
    count: *count
