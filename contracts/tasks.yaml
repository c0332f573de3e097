workloads: [multi-agent]
consumer: An agent learns the commands, claims the task that it is given, and is told what to do if another was first.
format: json

commands:
  help: { args: [--help], format: help, require: ["$..*"], inventory: {} }

steps:
  pick: { args: [next, --json], require: ["$..*"], volatile: ["$.generated_at"], save: { task: "$.decision.task" } }
  claim:
    args: [claim, "{task}", --json]
    require: ["$..*", { path: "$.id", sameIn: pick, as: "$.decision.task" }]
    files: { tasks.json: { require: ["$..*"] } }
  too-late:
    args: [claim, "{task}", --json, --agent, bo]
    exit: 1
    stderr: { facts: ["$"], instructions: ["$"] }
