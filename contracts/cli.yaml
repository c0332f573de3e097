cli: [node, "{repo}/bin/contract.js"]
workloads: [report]
consumer: People and agents learn contract from its help pages, and scripts read its JSON.
build: [[npm, run, build]]
format: json
rules: { budget-growth: review }

variants:
  help: { args: [--help], format: help, require: ["$..*"] }
commands:
  top:
    volatile: [{ pattern: 'output-contract/\S+ \S+ node-\S+' }]
    inventory:
      except:
        autocomplete: It comes from oclif.
        help: It prints these pages.
        history: It needs a repository with a past.
        report: It prints the report that contracts/report.yaml guards.
        trial: It needs a consumer.
  accept: { args: [accept] }
  audit: { args: [audit] }
  check: { args: [check] }
  diff: { args: [diff] }
  explain: { args: [explain] }
  history: { args: [history] }
  init: { args: [init] }
  migrate: { args: [migrate] }
  report: { args: [report] }
  trial: { args: [trial] }
  update: { args: [update] }

steps:
  start:
    args: [init, list, --, cat, base.json]
    format: text
    files: { contracts/list.yaml: { require: ["$..*"] } }
  sizes: { args: [explain, --json], require: ["$..*"] }
  score: { args: [audit, --json], require: ["$..*"] }
  edit: { cli: [cp], args: [candidate.json, base.json], format: text }
  fail: { args: [check], exit: 1, format: text, require: [{ text: "$.todos[*].owner" }, { text: contract accept }] }
  declare:
    args: [migrate, shorter, --reason, Nobody reads it.]
    format: text
    files: { contracts/migrations/shorter.yaml: { require: ["$..*"] } }
  record: { args: [accept], format: text }
  again: { args: [update], format: text }
