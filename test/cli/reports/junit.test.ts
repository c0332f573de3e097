import fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { renderJunit } from '../../../src/render/junit.js';
import { catContract, recorded } from '../../support/project.js';
import { hostileText, reportOf } from './support.js';

/** Every element in order. Throws unless the XML is well formed. */
function elementsOf(xml) {
  const elements = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => elements.push({ tag: name, ...attributes }));
  parser.write(xml).close();
  return elements;
}

function outcomesOf(xml) {
  return elementsOf(xml).flatMap(({ tag, type }, index, all) =>
    ['failure', 'error', 'skipped'].includes(tag) ? `${all[index - 1].name}: ${tag} ${type}` : [],
  );
}

test('a failure, an error and a contract edit each mark their own test', () => {
  const others = { 'contracts/gone.yaml': catContract(), 'contracts/calm.yaml': catContract() };
  const project = recorded({ require: ['$.id'] }, { id: 1 }, others).write({
    out: {},
    'contracts/tool.yaml': catContract(),
    'contracts/new.yaml': catContract(),
    'contracts/gone.yaml': null,
  });
  expect(project.run('check', '--report', 'junit=junit.xml').exit).toBe(2);
  const xml = project.read('junit.xml');
  expect(outcomesOf(xml)).toEqual([
    'new/default: error invalid',
    'tool/default: failure required-missing',
    'tool (contract): failure contract-weakened',
    'gone (contract): failure contract-weakened',
  ]);
  expect(elementsOf(xml)[0]).toMatchObject({ tag: 'testsuites', tests: '5', failures: '3', errors: '1' });
  expect(xml).toContain('Next: Restore it');
});

test('a review fails a test only with --fail-on review, and a run with no case still has its error', () => {
  const project = recorded({}, { id: 1 }).write({ out: { id: 2 } });
  const run = (...args) => project.run('check', '--format', 'junit', ...args).stdout;
  const lenient = run();
  expect(outcomesOf(lenient)).toEqual([]);
  expect(lenient).toContain('REVIEW value-changed $.id');
  expect(outcomesOf(run('--fail-on', 'review'))).toEqual(['tool/default: failure value-changed']);
  expect(outcomesOf(run('nothing'))).toEqual(['(project): error invalid']);
});

test('no field of a report can break the XML or add to it', () => {
  const tagsOf = (text) => elementsOf(renderJunit(reportOf(text))).map(({ tag }) => tag);
  const expected = tagsOf('word');
  expect(expected).toContain('skipped');
  fc.assert(
    fc.property(hostileText, (text) => {
      expect(tagsOf(`${text}\ud800\uffff`)).toEqual(expected);
    }),
    { seed: 4, numRuns: 200 },
  );
});
