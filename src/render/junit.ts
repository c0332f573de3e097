import { contractNameOf } from '../model/case-id.js';
import type { CaseReport, Finding, Problem, Report } from '../model/schemas/report.js';
import { exitCodeOf, verdictOf } from '../model/verdict.js';
import { clip, listed } from '../model/wording.js';
import type { PageOptions } from './page.js';
import { increaseCard } from './report/budget.js';
import { problemCards, storyCard } from './report/finding.js';
import { type Story, storiesOf } from './report/stories.js';
import { tokenDelta } from './summary.js';
import { textLines } from './text.js';
import { escapeMarkup, plain, plainLine } from './visible.js';

export interface JunitOptions extends PageOptions {
  /** The mildest verdict that is a failure. */
  failOn?: 'fail' | 'review';
}

interface Test {
  suite: string;
  name: string;
  findings?: Finding[];
  errors?: Problem[];
  skipped?: string;
  /** Lines for `system-out`. */
  output?: string[];
  durationMs?: number;
}

/** The suite of what belongs to no contract; no contract can have this name. */
const PROJECT = '(project)';

/** A suite for each contract and a test for each case. It has a failure or an error exactly when the exit code is not 0. */
export function renderJunit(report: Report, options: JunitOptions = {}): string {
  const tests = [...report.cases.map((result) => caseTest(result, report)), ...otherTests(report)];
  const totals = (some: Test[]): Attributes => ({
    tests: some.length,
    failures: some.filter((test) => outcomeOf(test, options) === 'failure').length,
    errors: some.filter((test) => outcomeOf(test, options) === 'error').length,
    skipped: some.filter((test) => outcomeOf(test, options) === 'skipped').length,
    time: some.reduce((sum, { durationMs = 0 }) => sum + durationMs, 0) / 1000,
  });
  const suites = [...new Set(tests.map(({ suite }) => suite))].map((name) => {
    const own = tests.filter(({ suite }) => suite === name);
    return parent(
      'testsuite',
      { name, ...totals(own) },
      own.map((test) => testcase(test, options)),
      '  ',
    );
  });
  // Jenkins' schema has no `skipped` on the root.
  const { skipped: _, ...overall } = totals(tests);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${parent('testsuites', { name: 'contract', ...overall }, suites, '')}\n`;
}

function caseTest(result: CaseReport, report: Report): Test {
  const { id, verdict, findings, base, candidate, receipt } = result;
  const errors = report.errors.filter((problem) => problem.case === id);
  return {
    suite: contractNameOf(id),
    name: id,
    findings,
    errors: verdict === 'invalid' && errors.length === 0 ? [{ message: 'The case could not be checked.' }] : errors,
    output: candidate
      ? [`Tokens: base ${base?.tokens ?? '-'}, candidate ${candidate.tokens}, change ${tokenDelta(result)}`]
      : [],
    durationMs: receipt.durationMs,
  };
}

function otherTests(report: Report): Test[] {
  const { cases, findings, errors, warnings, migrations, unchecked } = report;
  const ids = new Set(cases.map(({ id }) => id));
  const general = errors.filter((problem) => !ids.has(problem.case ?? ''));
  const stories = migrations.length > 0 ? storiesOf(report) : [];
  const remarks = [
    ...migrations.map(({ id, reason }) => plainLine(`Migration ${id}: ${reason.trim()}`)),
    ...textLines(migrations.map((migration) => increaseCard(migration, stories))),
    ...textLines(problemCards(warnings, 'warning')),
  ];
  const own = findings.filter(({ contract }) => contract === undefined);
  // Some readers take a file with no test for a failure, and a shard may have no case.
  const needsProject = general.length + remarks.length + own.length > 0 || cases.length === 0;
  return [
    ...[...new Set(findings.flatMap(({ contract }) => contract ?? []))].map((suite) => ({
      suite,
      name: `${suite} (contract)`,
      findings: findings.filter(({ contract }) => contract === suite),
    })),
    ...(needsProject ? [{ suite: PROJECT, name: PROJECT, findings: own, errors: general, output: remarks }] : []),
    ...unchecked.map(({ rule, contract = PROJECT, reason }) => ({ suite: contract, name: rule, skipped: reason })),
  ];
}

const isFailing = (finding: Finding, { failOn }: JunitOptions): boolean => exitCodeOf(verdictOf([finding]), failOn) > 0;

function outcomeOf({ errors = [], findings = [], skipped }: Test, options: JunitOptions): string | undefined {
  if (errors.length > 0) return 'error';
  if (findings.some((finding) => isFailing(finding, options))) return 'failure';
  return skipped === undefined ? undefined : 'skipped';
}

function testcase(test: Test, options: JunitOptions): string {
  const { suite, name, findings = [], errors = [], skipped = '', output = [], durationMs = 0 } = test;
  const { all } = options;
  const stories = storiesOf({ cases: [], findings: findings.map((finding) => ({ ...finding, contract: name })) });
  const describe = (story: Story): string =>
    textLines([storyCard({ ...story, subjects: [] }, { all })], { all }).join('\n');
  const failing = findings.filter((finding) => isFailing(finding, options));
  const outcome = outcomeOf(test, options);
  const rules = [...new Set(failing.map(({ rule }) => rule))];
  // Most readers show only one outcome for a test, so it holds every cause.
  const causes = [
    ...problemCards(errors).map((problem) => textLines([problem]).join('\n')),
    ...stories.filter(({ finding }) => isFailing(finding, options)).map(describe),
  ];
  const message = clip((errors[0] ?? failing[0])?.message ?? skipped, 1000);
  const type = outcome === 'error' ? 'invalid' : listed(rules);
  const remarks = [...output, ...stories.filter(({ finding }) => !isFailing(finding, options)).map(describe)];
  const children = [
    ...(outcome ? [leaf(outcome, type ? { message, type } : { message }, causes.join('\n\n'))] : []),
    ...(remarks.length > 0 ? [leaf('system-out', {}, remarks.join('\n'))] : []),
  ];
  return parent('testcase', { classname: suite, name, time: durationMs / 1000 }, children, '    ');
}

type Attributes = Record<string, string | number>;

function opening(tag: string, attributes: Attributes): string {
  const pairs = Object.entries(attributes).map(
    ([name, value]) => ` ${name}="${escapeMarkup(plainLine(String(value)))}"`,
  );
  return `<${tag}${pairs.join('')}>`;
}

function parent(tag: string, attributes: Attributes, children: string[], indent: string): string {
  return [indent + opening(tag, attributes), ...children, `${indent}</${tag}>`].join('\n');
}

function leaf(tag: string, attributes: Attributes, text: string): string {
  return `      ${opening(tag, attributes)}${escapeMarkup(plain(text))}</${tag}>`;
}
