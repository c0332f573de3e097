import { LIMITS } from '../model/limits.js';
import { InvalidInput } from '../model/problem.js';
import { withoutRepository } from '../project/git.js';
import { findExecutable } from './executable.js';
import { expand } from './placeholders.js';
import { runProcess } from './process.js';
import type { Site } from './sandbox.js';
import { hideSecrets, secretsIn } from './secrets.js';
import type { Workspace } from './workspace.js';

const BUILD_TIMEOUT = 30 * 60;

/** GitHub's tokens are not a build's to see, and npm's prefix would point it at the user's checkout. */
const WITHHELD = /^(GITHUB_TOKEN|GH_TOKEN|INPUT_.*|ACTIONS_.*TOKEN|npm_config_local_prefix)$/;

export class BuildFailed extends InvalidInput {
  constructor(
    readonly fault: string,
    readonly printed: string,
  ) {
    super(`The base's build command ${fault}. Repair it on the base, or check without --live.\n${printed}`.trim());
  }
}

/** A build may print them, or bake them into the program. */
export const buildSecrets = (): string[] => secretsIn(Object.keys(process.env));

/** Runs one `build` command in a checkout. Unlike a target, it gets the user's environment, for caches and registries. */
export async function runBuild(command: readonly string[], site: Site, workspace: Workspace): Promise<void> {
  const env = Object.fromEntries(
    Object.entries(withoutRepository(process.env)).filter(([name]) => !WITHHELD.test(name)),
  );
  const argv = command.map((word) => expand(word, { repo: site.repo, root: site.root }));
  const executable = findExecutable(argv[0] ?? '', site.root, env.PATH ?? '');
  const call = { executable, argv, cwd: site.root, env, timeout: BUILD_TIMEOUT, maxOutput: LIMITS.outputBytes };
  const { exit, aborted, stdout, stderr } = await runProcess(call, workspace.pipes);
  if (exit === 0) return;
  const end = (stderr.length > 0 ? stderr : stdout).subarray(-16 * LIMITS.stderrBytes).toString();
  const printed = hideSecrets(end, buildSecrets()).slice(-LIMITS.stderrBytes).trim();
  const cause = aborted ? `was aborted: ${aborted}` : `failed with exit code ${exit}`;
  throw new BuildFailed(`\`${command.join(' ')}\` ${cause}`, printed);
}
