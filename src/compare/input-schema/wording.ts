import type { Location } from '../../model/location.js';
import type { Value } from '../../model/value.js';
import { listed } from '../../model/wording.js';
import { preview } from '../preview.js';
import type { Kind } from './branches.js';
import type { Narrowing } from './narrowings.js';

/** A change of a schema in words, with the keyword that it is about. */
export interface NarrowingText {
  message: string;
  /** Below the argument, so that a migration for one change of an argument does not cover another. */
  keyword?: string;
  before?: Value;
  after?: Value;
}

/** An argument as a caller would write it, such as `entities[].name`. */
function argumentName(argument: Location): string {
  let name = '';
  for (let index = 0; index < argument.length; index++) {
    const step = argument[index];
    if (step === 'properties') name += `.${argument[++index]}`;
    else if (step === 'prefixItems') name += `[${argument[++index]}]`;
    else name += step === 'items' ? '[]' : '.*';
  }
  return name.replace(/^\./, '');
}

function subjectOf(argument: Location): string {
  return argument.length === 0 ? 'The input' : `The argument \`${argumentName(argument)}\``;
}

function kindNames(kinds: Kind[]): string[] {
  const names = kinds.map((kind) => (kind === 'fraction' ? 'number' : kind));
  return names.includes('number') ? names.filter((name) => name !== 'integer') : names;
}

const inProse = (kinds: Kind[]): string => (kinds.join() === 'fraction' ? 'fractions' : kindNames(kinds).join(' or '));
const quoted = (values: Value[]): string => listed(values.map((value) => preview(value, 60)));

export function describeNarrowing(change: Narrowing): NarrowingText {
  const subject = subjectOf(change.argument);
  switch (change.is) {
    case 'removed':
      return { message: `${subject} was removed.` };
    case 'renamed':
      return { message: `${subject} was renamed to \`${change.to}\`.` };
    case 'required':
      return { keyword: 'required', message: `${subject} is now required.` };
    case 'closed':
      return { message: `${subjectOf(change.argument.slice(0, -1))} now refuses properties that it does not declare.` };
    case 'kinds-lost': {
      const message = `${subject} no longer accepts ${change.left.length > 0 ? inProse(change.lost) : 'any value'}.`;
      return { keyword: 'type', message, after: kindNames(change.left) };
    }
    case 'values-lost':
      return { keyword: 'enum', message: `${subject} no longer accepts ${quoted(change.lost)}.`, before: change.lost };
    case 'values-listed':
      return {
        keyword: 'enum',
        message: `${subject} now accepts only ${quoted(change.values)}.`,
        after: change.values,
      };
    case 'tightened': {
      const { keyword, before, after, isCertain } = change;
      const how = isCertain ? (before === undefined ? 'a new' : 'a tighter') : 'a changed';
      const doubt = isCertain ? '' : ', which may refuse a call that it accepted';
      return { keyword, message: `${subject} has ${how} \`${keyword}\`${doubt}.`, before, after };
    }
    case 'too-complex':
      return { message: 'The schema changed, and is too intricate to tell whether it accepts less.' };
  }
}

/** What the new schema accepts besides, from a narrowing that is found by comparing the other way round. */
export function describeWidening(change: Narrowing): string {
  const subject = subjectOf(change.argument);
  switch (change.is) {
    case 'removed':
      return `${subject} is new.`;
    case 'required':
      return `${subject} is now optional.`;
    case 'closed':
      return `${subjectOf(change.argument.slice(0, -1))} now accepts properties that it does not declare.`;
    case 'kinds-lost':
      return `${subject} now also accepts ${inProse(change.lost)}.`;
    case 'values-lost':
      return `${subject} now also accepts ${quoted(change.lost)}.`;
    case 'tightened':
      return `${subject} has a looser \`${change.keyword}\`.`;
    default:
      return `${subject} accepts more.`;
  }
}
