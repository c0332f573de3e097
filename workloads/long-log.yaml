setup:
  - [node, "{repo}/examples/logs/generate.js"]
