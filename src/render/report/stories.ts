import { causesOf, isAboutSize, type Occurrence } from '../../judge/causes.js';
import { groupBy } from '../../model/group.js';
import { SEVERITY_RANK } from '../../model/rule.js';
import type { Finding, Report } from '../../model/schemas/report.js';
import { ruleOf } from '../../rules/shared/registry.js';

/** The findings of one cause that a report tells as one: those that one migration waives, or that none does. */
export interface Story {
  cause: string;
  /** The one that tells the most, which is also the first of `occurrences`. */
  finding: Finding;
  occurrences: Occurrence[];
  /** The cases that have it, or the contract. */
  subjects: string[];
}

const COUNTER = /(count|total|size|length|bytes|chars|lines|tokens)\w*(?:'\])?$/i;

/** A count that changed tends to follow from another change. */
const isCounter = ({ path, before = '', after = '' }: Finding): boolean =>
  COUNTER.test(path) && /^\d+ \d+$/.test(`${before} ${after}`);

/** The gravest first. Every case and every rule has its first story before any has its second. */
export function storiesOf(report: Pick<Report, 'cases' | 'findings'>): Story[] {
  const stories = causesOf(report).flatMap(({ id, occurrences }) => {
    const waived = occurrences.find(({ finding }) => finding.migration !== null)?.finding;
    const parts = groupBy(occurrences, ({ finding, follows }) => {
      // What a justified increase leaves to review, and a note, say nothing beyond it.
      const isCovered =
        finding.severity === 'note' || (finding.severity === 'review' && (follows || isAboutSize(finding)));
      return finding.migration ?? (isCovered && waived ? waived.migration : null);
    });
    return [...parts].map(([migration, own]): Story => {
      const lead = own.find(({ finding }) => finding.migration === migration) as Occurrence;
      const ordered = [lead, ...own.filter((each) => each !== lead)];
      const subjects = [...new Set(own.flatMap(({ subject }) => subject || []))];
      // A contract adds nothing to a list of its own cases.
      const named = new Set(subjects.flatMap((subject) => (subject.includes('/') ? subject.split('/', 1) : [])));
      return {
        cause: id,
        finding: lead.finding,
        occurrences: ordered,
        subjects: subjects.filter((each) => !named.has(each)),
      };
    });
  });
  const told = new Map<string, number>();
  const ranked = stories.map((story) => {
    const { severity, rule } = story.finding;
    const turnOf = (name: string): number => {
      const turn = told.get(`${severity} ${name}`) ?? 0;
      told.set(`${severity} ${name}`, turn + 1);
      return turn;
    };
    const turn = [rule, ...story.subjects].map(turnOf).reduce((least, each) => Math.min(least, each));
    return {
      story,
      gravity: SEVERITY_RANK[severity] - (isCounter(story.finding) || ruleOf(rule).isMendedByRecording ? 0.5 : 0),
      turn,
    };
  });
  return ranked.sort((a, b) => b.gravity - a.gravity || a.turn - b.turn).map(({ story }) => story);
}
