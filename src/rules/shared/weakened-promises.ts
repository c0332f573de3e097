import { segmentsOf, subtreeRoot, WHOLE_SUBTREE } from '../../compare/jsonpath.js';
import type { RequiredSubject } from '../../model/contract.js';
import { agreementsOf, appliesTo, detailKey, isAbsence, labelOf, subjectOf } from '../../model/contract.js';
import type { Obligation, Projection, Requirement, Selector } from '../../model/schemas/contract.js';
import { canonicalJson } from '../../model/value.js';
import { collapseWhitespace } from '../../model/wording.js';
import type { ContractVersions } from './weakening.js';
import { sharedWorkloads } from './weakening.js';

/** One spelling for `$.a` and `$['a']`. */
function spelling(subject: RequiredSubject | undefined): string {
  if (subject === undefined) return '';
  return typeof subject === 'string' ? `$${segmentsOf(subject).join('')}` : collapseWhitespace(labelOf(subject));
}

/** The segments by which `longer` goes on from `shorter`, if it starts with it. */
function continuation(shorter: RequiredSubject, longer: RequiredSubject): string[] | undefined {
  if (typeof shorter !== 'string' || typeof longer !== 'string') return undefined;
  const [start, whole] = [segmentsOf(shorter), segmentsOf(longer)];
  return start.every((segment, index) => segment === whole[index]) ? whole.slice(start.length) : undefined;
}

export function keepsSelector(old: RequiredSubject, selectors: readonly RequiredSubject[]): boolean {
  return selectors.some((selector) => spelling(selector) === spelling(old));
}

/** For a promise about all that lies below a place, which a path above it keeps too. */
export function keepsSubtree(old: Selector, selectors: readonly Selector[]): boolean {
  const isAbove = (wider: Selector): boolean =>
    typeof wider === 'string' && continuation(subtreeRoot(wider), old) !== undefined;
  return keepsSelector(old, selectors) || selectors.some(isAbove);
}

export function keepsRequirement(old: Requirement, edit: ContractVersions): boolean {
  const { after, editedWorkloads } = edit;
  // A workload that is no longer run is a finding of its own.
  const workloads = sharedWorkloads(edit).filter((name) => appliesTo(old, name));
  return workloads.every((workload) =>
    after.require.some(
      (now) =>
        appliesTo(now, workload) && implies(now, old, editedWorkloads.has(workload)) && keepsAgreement(now, old, edit),
    ),
  );
}

function keepsAgreement(now: Requirement, old: Requirement, { partnerName }: ContractVersions): boolean {
  const [was, is] = [old, now].map((entry) =>
    agreementsOf({ require: [entry] })
      .map(({ path, sameIn, as = path }) => [partnerName?.(sameIn) ?? sameIn, spelling(path), spelling(as)])
      .join(),
  );
  return was === '' || was === is;
}

function implies(now: Requirement, old: Requirement, isWorkloadEdited: boolean): boolean {
  if (isAbsence(now) || isAbsence(old))
    return isAbsence(now) && isAbsence(old) && spelling(now.path) === spelling(old.path);
  const valuesOf = (requirement: Requirement): { equals?: unknown; sameAs?: Selector } =>
    typeof requirement === 'object' && 'path' in requirement ? requirement : {};
  const [was, is] = [valuesOf(old), valuesOf(now)];
  if (spelling(subjectOf(now)) !== spelling(subjectOf(old))) {
    const rest = continuation(subjectOf(old), subjectOf(now));
    return was.equals === undefined && was.sameAs === undefined && rest?.length === 1 && rest[0] === WHOLE_SUBTREE;
  }
  const keepsValue =
    was.equals === undefined ||
    (is.equals !== undefined && (isWorkloadEdited || canonicalJson(is.equals) === canonicalJson(was.equals)));
  return keepsValue && (was.sameAs === undefined || spelling(was.sameAs) === spelling(is.sameAs));
}

/** One more accepted wording is one more way to pass. */
export function keepsObligation(old: Obligation, { after }: ContractVersions): boolean {
  const wordings = ({ anyOf }: Obligation): string[] =>
    anyOf.map((entry) => (typeof entry === 'string' ? collapseWhitespace(entry).toLowerCase() : labelOf(entry)));
  return after.obligations.some(
    (now) =>
      spelling(now.in ?? '$') === spelling(old.in ?? '$') &&
      wordings(now).every((wording) => wordings(old).includes(wording)),
  );
}

export function keepsProjection(old: Projection, { after }: ContractVersions): boolean {
  return after.projections.some(
    (now) =>
      detailKey(now) === detailKey(old) &&
      now.detail.format === old.detail.format &&
      spelling(now.detail.items) === spelling(old.detail.items) &&
      (['items', 'total', 'returned', 'omitted'] as const).every(
        (key) => old[key] === undefined || spelling(now[key]) === spelling(old[key]),
      ) &&
      (old.reaches ?? []).every((target) => keepsSelector(target, now.reaches ?? [])),
  );
}
