import { Project } from '../../support/project.js';

export function todos(count, more = () => ({})) {
  return Array.from({ length: count }, (_, index) => {
    const todo = { id: `T-${index}`, title: `Repair the part numbered ${index}` };
    return { ...todo, ...more(todo) };
  });
}

/** A recorded contract, `tool`, that prints `out-1` on the workload `small` and `out-11` on `large`. */
export function withUnits(keys, outputFor) {
  return new Project()
    .write({
      'contracts/tool.yaml': { cli: ['cat', '{repo}/out-{n}'], format: 'json', workloads: ['small', 'large'], ...keys },
      'workloads/small.yaml': { units: 1, vars: { n: '1' } },
      'workloads/large.yaml': { units: 11, vars: { n: '11' } },
      'out-1': outputFor(1),
      'out-11': outputFor(11),
    })
    .must('update');
}

export const JUSTIFICATION = {
  consumer: 'The dispatcher routes each task by its name.',
  evidence: 'https://example.com/routing',
  alternatives: 'A second call costs more than the field.',
};

export const MARKUP = '<img src=x onerror=alert(1)></pre>]]> **bold** [link](https://example.com) &amp;';

/** A change with markup in a key, a value and the justification of its increase. One budget failure remains. */
export function changeWithMarkup() {
  const contract = { require: ['$..*'], budget: { max: { lines: 48 } } };
  return withUnits(contract, (count) => ({ todos: todos(count) })).write({
    'out-1': { todos: [{ id: 'T-0' }], [MARKUP]: MARKUP },
    'out-11': { todos: todos(11), [MARKUP]: MARKUP },
    'contracts/migrations/more.yaml': {
      reason: MARKUP,
      cases: ['tool'],
      allow: [{ rule: 'budget-growth', upTo: { tokens: 200 } }],
      justification: { ...JUSTIFICATION, consumer: `It shows ${MARKUP} to its user.` },
    },
  });
}
