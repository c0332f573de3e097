import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { NewFiles } from '../../project/new-files.js';
import type { Project } from '../../project/project.js';
import { inline } from '../../project/yaml-inline.js';

const WORKFLOW = '.github/workflows/contract.yml';

/** Writes the workflow that gates pull requests, unless it is there. Returns what is left for the user to do. */
export function addWorkflow({ root, repo }: Project, files: NewFiles): string {
  if (existsSync(join(repo, WORKFLOW))) return `${WORKFLOW} exists already, and was left as it is.`;
  const inputs = root === repo ? '' : `        with: ${inline({ root: relative(repo, root) })}\n`;
  const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
  files.write(
    repo,
    WORKFLOW,
    `on: pull_request
permissions: { contents: read, pull-requests: write }
jobs:
  contract:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      # Install and build your CLI here, in any language.
      - uses: OWNER/contract@v${version}
${inputs}`,
  );
  return `In ${WORKFLOW}, replace OWNER with the account that hosts the Action, and add your install and build steps.`;
}
