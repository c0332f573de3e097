// Runs `init` on real programs, then checks a harmful and a harmless change under the unedited contract.
// Usage: node bench/init/main.js SET.yaml [NAME...]. It needs the programs that the set names.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'yaml';

const inRepo = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const [set, ...names] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'bench-init-'));
const fixture = join(scratch, 'fixture');
const env = { ...process.env, PATH: `${inRepo('node_modules/.bin')}:${process.env.PATH}` };
const QUIET =
  'export DO_NOT_TRACK=1 CI=1 CHECKPOINT_DISABLE=1 npm_config_update_notifier=false PYTHONDONTWRITEBYTECODE=1';

function verdictsOf(name, { run, ...changes }) {
  const cwd = join(scratch, name);
  mkdirSync(cwd);
  const contract = (...args) => spawnSync('node', [inRepo('bin/contract.js'), ...args], { cwd, env, encoding: 'utf8' });
  // The exit code is left out, so that only the output can fail a change.
  const setCommand = (line) => writeFileSync(join(cwd, 'run.sh'), `${QUIET}\ncd '${fixture}'\n${line}\nexit 0\n`);
  setCommand(run);
  const { status, stdout, stderr } = contract(
    'init',
    'tool',
    '--root',
    '.',
    '--pass-env',
    'HOME',
    '--',
    'sh',
    './run.sh',
  );
  if (status !== 0) return { format: `refused: ${stderr.trim()}`, harmful: {}, harmless: { verdict: 'invalid' } };
  if (names.length > 0) console.log(stdout, readFileSync(join(cwd, 'contracts/tool.yaml'), 'utf8'));
  const judged = Object.entries(changes).map(([kind, change]) => {
    setCommand(change.startsWith('|') ? `{ ${run}; } ${change}` : change);
    if (names.length > 0) console.log(contract('check').stdout);
    const { verdict, cases } = JSON.parse(contract('check', '--json').stdout);
    const rules = [
      ...new Set(cases[0].findings.filter(({ severity }) => severity === verdict).map(({ rule }) => rule)),
    ];
    return [kind, { verdict, rules: cases[0].change === 'identical' ? ['identical'] : rules }];
  });
  return {
    format: parse(readFileSync(join(cwd, 'contracts/tool.yaml'), 'utf8')).format,
    ...Object.fromEntries(judged),
  };
}

try {
  mkdirSync(fixture);
  execFileSync('sh', [inRepo('bench/init/fixture.sh')], { cwd: fixture });
  const cases = Object.entries(parse(readFileSync(set, 'utf8'))).filter(
    ([name]) => names.length === 0 || names.includes(name),
  );
  let [caught, alarms] = [0, 0];
  for (const [name, one] of cases) {
    const { format, harmful, harmless } = verdictsOf(name, one);
    const [isCaught, isAlarm] = [harmful.verdict === 'fail', !['pass', 'review'].includes(harmless.verdict)];
    caught += Number(isCaught);
    alarms += Number(isAlarm);
    const shown = ({ verdict, rules = [] }) => [verdict, ...rules].join(' ');
    console.log(
      `${name} (${format}): ${isCaught ? '' : 'MISSED '}${shown(harmful)}; ${isAlarm ? 'FALSE ALARM ' : ''}${shown(harmless)}`,
    );
  }
  console.log(`\nOf ${cases.length} outputs, ${caught} harmful changes fail and ${alarms} harmless ones.`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
