#!/usr/bin/env node
// A task queue for coding agents. It reads tasks.json from the current folder.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';

const USAGE = `Usage: tasks [options] <command>

Commands:
  next        Show the task to work on
  list        List the open tasks
  claim <id>  Take a task

Options:
  --json          Print JSON
  --agent <name>  Act as this agent
  --all           List every open task
  --help          Show this page`;
const INSTRUCTION =
  'Claim the task before you edit any file. After validation and durable writeback, spend once for the same task and turn.';
const LIST_LIMIT = 5;

const { positionals, values: flags } = parseArgs({
  allowPositionals: true,
  options: {
    help: { type: 'boolean' },
    json: { type: 'boolean' },
    all: { type: 'boolean' },
    agent: { type: 'string', default: 'ada' },
  },
});
if (flags.help) {
  console.log(USAGE);
  process.exit();
}
const { tasks } = JSON.parse(readFileSync('tasks.json', 'utf8'));

const open = tasks.filter((task) => !task.done).sort((a, b) => a.priority - b.priority);
const blockersOf = (task) => (task.needs ?? []).filter((id) => open.some((other) => other.id === id));

function statusOf(task) {
  if (blockersOf(task).length > 0) return 'blocked';
  return task.owner && task.owner !== flags.agent ? 'claimed' : 'ready';
}

function next() {
  const task = open.find((candidate) => statusOf(candidate) === 'ready');
  const decision = { action: task ? 'work' : 'wait', agent: flags.agent, task: task?.id ?? null };
  return {
    decision,
    title: task?.title ?? null,
    blocked: open
      .filter((other) => statusOf(other) === 'blocked')
      .map((other) => ({ id: other.id, by: blockersOf(other) })),
    instruction: INSTRUCTION,
    // The agent hands this back when it spends, which proves that it acted on this very decision.
    signature: `sha256:${createHash('sha256').update(JSON.stringify(decision)).digest('hex').slice(0, 16)}`,
    generated_at: new Date().toISOString(),
  };
}

function list() {
  const shown = flags.all ? open : open.slice(0, LIST_LIMIT);
  return {
    todos: shown.map((task) => ({ id: task.id, title: task.title, status: statusOf(task) })),
    total: open.length,
    omitted: open.length - shown.length,
    ...(shown.length < open.length && { detail: 'tasks list --json --all' }),
  };
}

function claim() {
  const task = open.find(({ id }) => id === positionals[1]);
  if (!task || statusOf(task) !== 'ready') {
    console.error(
      `${positionals[1]} is not ready for ${flags.agent}. Run \`tasks next\` and claim the task that it names.`,
    );
    process.exit(1);
  }
  task.owner = flags.agent;
  writeFileSync('tasks.json', `${JSON.stringify({ tasks })}\n`);
  return { id: task.id, owner: task.owner };
}

const claimAsMarkdown = ({ id, owner }) => `${id} is claimed by ${owner}.`;

function nextAsMarkdown({ decision, title, blocked, instruction, signature }) {
  return [
    `# Next for ${decision.agent}`,
    decision.task ? `${decision.task}: ${title}` : 'Nothing is ready. Wait.',
    '## Blocked',
    blocked.map(({ id, by }) => `- ${id} waits for ${by.join(', ')}`).join('\n') || 'Nothing is blocked.',
    '## Rules',
    instruction,
    '## Signature',
    signature,
  ].join('\n\n');
}

function listAsMarkdown({ todos, total, omitted }) {
  const rest = omitted > 0 ? [`\n${omitted} more: \`tasks list --all\``] : [];
  return [
    `# ${total} open tasks\n`,
    ...todos.map(({ id, title, status }) => `- ${id} (${status}) ${title}`),
    ...rest,
  ].join('\n');
}

const command = { next: [next, nextAsMarkdown], list: [list, listAsMarkdown], claim: [claim, claimAsMarkdown] }[
  positionals[0]
];
if (command) {
  const [compute, asMarkdown] = command;
  console.log(flags.json ? JSON.stringify(compute(), null, 2) : asMarkdown(compute()));
} else {
  console.error(USAGE);
  process.exitCode = 2;
}
