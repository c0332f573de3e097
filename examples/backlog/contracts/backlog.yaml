cli: [node, "{root}/node_modules/backlog.md/cli.js"]
env: { DO_NOT_TRACK: "1" }
workloads: [shed]
format: text
rules: { budget-growth: review }
variants:
  json: { args: [--json], format: json, require: ["$..*"], forms: ["$..*"] }
  text: { args: [--plain], facts: ["$"] }
  help: { args: [--help], format: help, require: ["$..*"] }
commands:
  list:
    {
      args: [task, list],
      variants: { text: { require: [{ path: { pattern: 'TASK-\d+' }, sameIn: json, as: "$.tasks[*].id" }] } },
    }
  view: { args: [task, view, 1] }
  search: { args: [search, lamp] }
  decisions: { args: [decision, list] }
  docs: { args: [doc, list], variants: { json: false } }
  doc: { args: [doc, view, doc-1], variants: { json: false } }
  drafts: { args: [draft, list], variants: { json: false } }
  milestones: { args: [milestone, list], variants: { json: false } }
  config: { args: [config, list], variants: false, facts: ["$"] }
  guide: { args: [instructions, task-execution], variants: false, format: markdown, instructions: ["$"] }
  no-task:
    {
      args: [task, view, 99],
      exit: 1,
      stderr: &advice { facts: ["$"], instructions: ["$"] },
      variants: { help: false },
    }
  no-status: { args: [task, edit, 1, -s, Nope], exit: 1, stderr: *advice, variants: false }
  no-criterion: { args: [task, edit, 1, --check-ac, 9], exit: 1, stderr: *advice, variants: false }
  top: { variants: &page { json: false, text: false } }
  init: { args: [init], variants: *page }
  task: { args: [task], variants: *page }
  task-create: { args: [task, create], variants: *page }
  task-edit: { args: [task, edit], variants: *page }
  task-archive: { args: [task, archive], variants: *page }
  task-complete: { args: [task, complete], variants: *page }
  task-demote: { args: [task, demote], variants: *page }
  draft: { args: [draft], variants: *page }
  draft-create: { args: [draft, create], variants: *page }
  draft-edit: { args: [draft, edit], variants: *page }
  draft-archive: { args: [draft, archive], variants: *page }
  draft-promote: { args: [draft, promote], variants: *page }
  draft-view: { args: [draft, view], variants: *page }
  milestone: { args: [milestone], variants: *page }
  milestone-add: { args: [milestone, add], variants: *page }
  milestone-rename: { args: [milestone, rename], variants: *page }
  milestone-remove: { args: [milestone, remove], variants: *page }
  milestone-archive: { args: [milestone, archive], variants: *page }
  board: { args: [board], variants: *page }
  board-view: { args: [board, view], variants: *page }
  board-export: { args: [board, export], variants: *page }
  doc-page: { args: [doc], variants: *page }
  doc-create: { args: [doc, create], variants: *page }
  doc-update: { args: [doc, update], variants: *page }
  doc-search: { args: [doc, search], variants: *page }
  decision: { args: [decision], variants: *page }
  decision-create: { args: [decision, create], variants: *page }
  agents: { args: [agents], variants: *page }
  config-page: { args: [config], variants: *page }
  config-get: { args: [config, get], variants: *page }
  config-set: { args: [config, set], variants: *page }
  config-list: { args: [config, list], variants: *page }
  doctor: { args: [doctor], variants: *page }
  cleanup: { args: [cleanup], variants: *page }
  browser: { args: [browser], variants: *page }
  overview: { args: [overview], variants: *page }
  completion: { args: [completion], variants: *page }
  completion-install: { args: [completion, install], variants: *page }
  instructions: { args: [instructions], variants: *page }
  mcp: { args: [mcp], variants: *page }
  mcp-start: { args: [mcp, start], variants: *page }
steps:
  setup:
    args: [init, shed, --defaults, --no-git, --agent-instructions, agents]
    files: { AGENTS.md: { instructions: ["$"], facts: ["$"] } }
  add: { args: [task, create, Oil hinge, --ac, It is quiet], facts: ["$"], save: { id: { pattern: 'TASK-\d+' } } }
  finish: { args: [task, edit, "{id}", --check-ac, 1, -s, Done], facts: ["$"] }
  read:
    { args: [task, view, "{id}", --json], format: json, require: ["$..*"], volatile: ["$..createdAt", "$..updatedAt"] }
