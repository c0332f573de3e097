import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { getHeapStatistics } from 'node:v8';
import { run, settings } from '@oclif/core';
import { COMMANDS } from './commands/index.js';
import { ReportingCommand } from './commands/reporting-command.js';
import { asksForJson, usageError } from './commands/usage.js';
import { invalidReport } from './judge/report.js';
import { LIMITS } from './model/limits.js';
import { problemOf } from './model/problem.js';
import { renderJson } from './render/json.js';
import { sourceOf } from './render/summary.js';
import { plain } from './render/visible.js';

const argv = process.argv.slice(2);
const [command = ''] = argv;

function reportError(error: unknown): void {
  const problem = problemOf(usageError(error, command in COMMANDS ? command : undefined));
  process.stderr.write(plain(`ERROR ${[sourceOf(problem), problem.message].filter(Boolean).join(': ')}\n`));
  process.exitCode = 2;
}

// A reader that has seen enough, such as `head`, changes no verdict. A report that was lost does.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  reportError(error);
  process.once('exit', () => {
    process.exitCode = 2;
  });
});
process.stderr.on('error', () => {});
// The write that passed a limit on file size has failed, which says more than this signal would.
process.on('SIGXFSZ', () => {});
process.on('uncaughtException', (error) => {
  reportError(error);
  process.exit(2);
});

// Without it, oclif looks the user up, and a container's user may have no entry.
process.env.SHELL ??= '/bin/sh';
settings.enableAutoTranspile = false;
const root = fileURLToPath(new URL('..', import.meta.url));
const pjson = JSON.parse(readFileSync(`${root}package.json`, 'utf8'));
// The built-in commands start without those for help and completion.
if (command in COMMANDS) pjson.oclif.commands.target = './dist/commands.js';
const start = () => run(argv, { root, pjson, userPlugins: false, devPlugins: false }).catch(reportError);

const heapBytes = getHeapStatistics().heap_size_limit;
if (heapBytes >= LIMITS.heapBytes) await start();
else {
  const { supervised } = await import('./targets/supervisor.js');
  await supervised(start, heapBytes).catch((error: unknown) => {
    reportError(error);
    const givesReport = COMMANDS[command as keyof typeof COMMANDS]?.prototype instanceof ReportingCommand;
    if (givesReport && asksForJson(argv)) process.stdout.write(renderJson(invalidReport(error)));
  });
}
