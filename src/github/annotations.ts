import { existsSync } from 'node:fs';
import { isAbsolute, join, posix } from 'node:path';
import { type AnnotationProperties, error, warning } from '@actions/core';
import type { Problem, Report } from '../model/schemas/report.js';
import { clip, listed } from '../model/wording.js';
import { paragraph } from '../render/page.js';
import { storyCard, storyPlace } from '../render/report/finding.js';
import { type Story, storiesOf } from '../render/report/stories.js';
import { groupProblems } from '../render/summary.js';
import { textLines } from '../render/text.js';
import { plain, plainLine } from '../render/visible.js';
import type { ActionPlan } from './plan.js';

/** GitHub shows this many of each level for a step, and drops the rest unannounced. */
const MOST = 10;

export interface Annotation extends Pick<Problem, 'message' | 'file' | 'line'> {
  level: 'error' | 'warning';
  title: string;
}

export function annotationsOf(report: Report, root: ActionPlan['root']): Annotation[] {
  const ofProblems = (problems: Problem[], level: Annotation['level'], title: string): Annotation[] =>
    groupProblems(problems).map(({ problem, cases }) => ({ ...problem, level, title: titled(title, cases) }));
  const findings = storiesOf(report).filter(({ finding }) => finding.severity !== 'note');
  return [
    ...ofProblems(report.errors, 'error', 'invalid'),
    ...findings.map((story) => ofStory(story, root)),
    ...ofProblems(report.warnings, 'warning', 'warning'),
  ].map(({ file, ...rest }) => ({
    ...rest,
    file: file && !isAbsolute(file) ? posix.join(root.inRepo, file) : undefined,
  }));
}

function titled(what: string, subjects: string[]): string {
  return subjects.length > 0 ? `${what} in ${listed(subjects, 3)}` : what;
}

function ofStory(story: Story, root: ActionPlan['root']): Annotation {
  const { finding, subjects } = story;
  const { rule, severity, line } = finding;
  const contract = subjects[0]?.split('/')[0];
  // A finding that follows from no one promise is put on its contract's file.
  const file =
    finding.file ??
    ['yaml', 'yml'].map((end) => `contracts/${contract}.${end}`).find((name) => existsSync(join(root.path, name)));
  const [first, ...rest] = textLines(storyCard(story).blocks.filter((block) => block && block.type !== 'diff'));
  const place = textLines([paragraph(storyPlace(story))]).join('');
  const lines = [place ? `${place}: ${first}` : first, ...rest];
  return {
    level: severity === 'fail' ? 'error' : 'warning',
    title: titled(rule, subjects),
    message: lines.filter(Boolean).join('\n'),
    file,
    line,
  };
}

/** Issues the first annotations of each level. */
export function annotate(annotations: readonly Annotation[]): void {
  for (const [level, issue] of Object.entries({ error, warning })) {
    for (const { title, message, file, line } of annotations.filter((one) => one.level === level).slice(0, MOST)) {
      const place: AnnotationProperties = file ? { file: plainLine(file), startLine: line ?? 1 } : {};
      issue(plain(clip(message, 2000)), { title: plainLine(clip(title, 200)), ...place });
    }
  }
}
