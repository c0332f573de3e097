import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { parse } from 'yaml';
import { CLEAN_ENV, Project, REPO } from '../support/project.js';
import { TOKEN } from './stand-in.js';

/** As actions/checkout leaves it with `persist-credentials: false`: one commit, detached, and no way to fetch more. */
export function checkOut(github, origin, commit, { depth = ['--depth=1'] } = {}) {
  const clone = new Project();
  github.origin = origin.root;
  clone.git('init');
  clone.git('fetch', ...depth, `file://${origin.root}`, commit);
  clone.git('checkout', '--detach', 'FETCH_HEAD');
  clone.git('remote', 'add', 'origin', `${github.url}/octo/tool.git`);
  return clone;
}

/** Makes GitHub's test merge of the current branch into main. Returns the event, and a checkout of the merge. */
export function openPullRequest(github, origin) {
  const head = origin.git('rev-parse', 'HEAD');
  const tree = origin.git('merge-tree', '--write-tree', 'main', head);
  const merge = origin.git('commit-tree', tree, '-p', 'main', '-p', head, '-m', 'Merge');
  origin.git('update-ref', 'refs/pull/7/merge', merge);
  github.head = head;
  const base = { sha: origin.git('merge-base', 'main', head) };
  const event = { pull_request: { number: 7, user: { login: 'author' }, head: { sha: head }, base } };
  return { github, event, workspace: checkOut(github, origin, merge) };
}

/** The few kinds of expression that action.yml uses; any other is an error. */
function evaluate(template, context) {
  const lookUp = (path) => path.split('.').reduce((value, key) => value?.[key], context);
  return template.replace(/\$\{\{ (.*?) \}\}/g, (_, expression) => {
    const [, path, value] = /^!cancelled\(\) && ([\w.-]+) == '(\w+)'$/.exec(expression) ?? [];
    if (path) return String(lookUp(path) === value);
    if (expression === 'toJSON(matrix)') return JSON.stringify(context.matrix, null, 2);
    if (!/^(inputs|steps|github)\.[\w.-]+$/.test(expression)) throw new Error(`Unknown expression: ${expression}`);
    if (expression.startsWith('inputs.') && lookUp(expression) === undefined) throw new Error(`No ${expression}`);
    return lookUp(expression) ?? '';
  });
}

function outputsIn(text) {
  const entries = text.matchAll(/^([\w-]+)(?:=(.*)|<<(.+)\n([\s\S]*?)\n\3)$/gm);
  return Object.fromEntries([...entries].map(([, name, line, , block]) => [name, line ?? block]));
}

/** Runs the steps of action.yml as a runner does: each in its own shell, with its own environment and files. */
export async function runAction({ github, workspace, event }, options = {}) {
  const { name = 'pull_request', inputs = {}, matrix = null, env = {}, actionPath = REPO } = options;
  const action = parse(readFileSync(join(actionPath, 'action.yml'), 'utf8'));
  const temp = new Project().write({ 'event.json': { repository: { default_branch: 'main' }, ...event } });
  const context = { github: { token: TOKEN }, matrix, steps: {}, inputs: {} };
  for (const [input, { default: preset = '' }] of Object.entries(action.inputs))
    context.inputs[input] = inputs[input] ?? evaluate(preset, context);

  const result = { exit: 0, log: '', summary: '', exported: '' };
  for (const step of action.runs.steps) {
    if (step.if ? evaluate(step.if, context) !== 'true' : result.exit !== 0) continue;
    temp.write({ 'step.sh': evaluate(step.run, context), output: '', summary: '', env: '', path: '' });
    const own = Object.entries(step.env ?? {}).map(([key, value]) => [key, evaluate(value, context)]);
    const { exitCode = 137, all } = await execa(
      step.shell,
      ['--noprofile', '--norc', '-eo', 'pipefail', temp.path('step.sh')],
      {
        cwd: workspace.root,
        extendEnv: false,
        reject: false,
        all: true,
        env: {
          ...CLEAN_ENV,
          GITHUB_ACTION_PATH: actionPath,
          GITHUB_API_URL: github.url,
          GITHUB_SERVER_URL: github.url,
          GITHUB_REPOSITORY: 'octo/tool',
          GITHUB_WORKFLOW_REF: 'octo/tool/.github/workflows/contract.yml@refs/pull/7/merge',
          GITHUB_JOB: 'contract',
          GITHUB_RUN_ID: '1',
          GITHUB_EVENT_NAME: name,
          GITHUB_EVENT_PATH: temp.path('event.json'),
          GITHUB_OUTPUT: temp.path('output'),
          GITHUB_STEP_SUMMARY: temp.path('summary'),
          GITHUB_ENV: temp.path('env'),
          GITHUB_PATH: temp.path('path'),
          RUNNER_TEMP: temp.root,
          ...env,
          ...Object.fromEntries(own),
        },
      },
    );
    context.steps[step.id] = { outputs: outputsIn(temp.read('output')), outcome: exitCode ? 'failure' : 'success' };
    result.exit = exitCode || result.exit;
    result.log += `${all}\n`;
    result.summary += temp.read('summary');
    result.exported += temp.read('env') + temp.read('path');
  }
  const outputs = Object.entries(action.outputs).map(([key, { value }]) => [key, evaluate(value, context)]);
  // The lines that a runner would take for commands.
  const commands = result.log.split(/[\r\n]/).filter((line) => /^\s*::|##\[/.test(line));
  return { ...result, ...Object.fromEntries(outputs), commands };
}
