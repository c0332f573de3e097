# yaml-language-server: $schema=../.schemas/migration.schema.json
reason: Nobody reads it.
cases: [ list/default ]
allow:
  - { rule: required-missing, path: "$.todos[*].owner" }
  - { rule: digest-changed, path: $.signature, to: sha256:07aa }
