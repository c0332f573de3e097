cli: [node, "{repo}/examples/tasks/tasks.js"]
workloads: [small, crowded, multi-agent]
