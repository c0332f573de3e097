import { execFileSync, spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { stringify } from 'yaml';

export const REPO = fileURLToPath(new URL('../..', import.meta.url));
export const BIN = join(REPO, 'bin/contract.js');

/** Nothing of the developer's git or CI settings reaches a test. */
export const CLEAN_ENV = {
  PATH: process.env.PATH,
  HOME: process.env.HOME,
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

/** A folder that is removed when the test ends. */
export function temporaryFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'contract test ')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export class Project {
  constructor(readonly root = temporaryFolder()) {}

  path(file) {
    return join(this.root, file);
  }

  /** Objects are written as YAML or JSON, as the name says. `null` removes a file or folder. */
  write(files) {
    for (const [file, content] of Object.entries(files)) {
      if (content === null) {
        rmSync(this.path(file), { recursive: true });
        continue;
      }
      mkdirSync(dirname(this.path(file)), { recursive: true });
      const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
      const serialize = /\.ya?ml$/.test(file) ? stringify : (data) => `${JSON.stringify(data, null, 2)}\n`;
      writeFileSync(this.path(file), isRaw ? content : serialize(content));
    }
    return this;
  }

  read(file) {
    return readFileSync(this.path(file), 'utf8');
  }

  has(file) {
    return existsSync(this.path(file));
  }

  /** Runs the built CLI. A last argument that is an object holds `cwd`, `env` or `input`. */
  run(...args) {
    const { cwd = '.', env = {}, input = '' } = typeof args.at(-1) === 'object' ? args.pop() : {};
    const options = { cwd: this.path(cwd), env: { ...CLEAN_ENV, ...env }, input, encoding: 'utf8', maxBuffer: 2 ** 28 };
    const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], options);
    return { exit: status, stdout, stderr };
  }

  /** The JSON report, with the exit code beside its fields. */
  report(command, ...args) {
    const { exit, stdout, stderr } = this.run(command, '--json', ...args);
    if (stdout === '') throw new Error(`contract ${command} printed no report: ${stderr}`);
    return { exit, ...JSON.parse(stdout) };
  }

  /** Runs a step of a test's set-up, which has to succeed. */
  must(...args) {
    const { exit, stdout, stderr } = this.run(...args);
    if (exit !== 0) throw new Error(`contract ${args.join(' ')} exited with ${exit}:\n${stdout}${stderr}`);
    return this;
  }

  git(...args) {
    return execFileSync('git', args, { cwd: this.root, env: CLEAN_ENV, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  /** Commits everything, in a new repository on `main` if there is none. */
  commit(message = 'Change') {
    if (!this.has('.git')) this.git('init', '--initial-branch=main');
    this.git('add', '--all');
    this.git('commit', '--allow-empty', '--message', message);
    return this;
  }

  branch(name = 'change') {
    this.git('checkout', '-b', name);
    return this;
  }
}

/** The contract of a CLI that prints the file `out`. */
export function catContract(keys = {}) {
  return { cli: ['cat', '{repo}/out'], format: 'json', ...keys };
}

const setUps = new Map();

/** Runs each set-up once, and gives later tests a project with the same files. Modes and links are not kept. */
export function setUpOnce(key, make) {
  if (setUps.has(key)) return new Project().write(setUps.get(key));
  const project = make();
  const paths = readdirSync(project.root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  setUps.set(key, Object.fromEntries(paths.map((path) => [relative(project.root, path), readFileSync(path)])));
  return project;
}

/** A project with these files, and their record. */
export function updated(files) {
  return setUpOnce(JSON.stringify(files), () => new Project().write(files).must('update'));
}

/** A project with one recorded contract, `tool`, whose CLI prints the file `out`. */
export function recorded(keys, out, files = {}) {
  return updated({ 'contracts/tool.yaml': catContract(keys), out, ...files });
}

export function findingsOf(report) {
  return [...report.cases.flatMap(({ findings }) => findings), ...report.findings];
}

/** Each finding as `severity rule place`, for exact comparison. */
export function briefly(report) {
  return findingsOf(report).map(({ severity, rule, path, key }) => `${severity} ${rule} ${key ?? path}`);
}

export function failures(report) {
  return briefly(report)
    .filter((line) => line.startsWith('fail '))
    .map((line) => line.slice('fail '.length));
}
