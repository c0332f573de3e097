// Runs `init` on real programs, then checks a harmful and a harmless change under the unedited contract.
// Usage: node bench/init/main.js SET.yaml [NAME...]. It needs the programs that the set names.
import { casesOf, initialised } from './setup.js';

const [set, ...names] = process.argv.slice(2);
const cases = casesOf(set, names);
let [caught, alarms] = [0, 0];
for (const [name, { run, harmful, harmless }] of cases) {
  const { contract, setCommand, format, refusal } = initialised(name, run, names.length > 0);
  const judged = (change) => {
    if (refusal) return `invalid ${refusal}`;
    setCommand(change.startsWith('|') ? `{ ${run}; } ${change}` : change);
    if (names.length > 0) console.log(contract('check').stdout);
    const { verdict, cases } = JSON.parse(contract('check', '--json').stdout);
    const rules = cases[0].findings.filter(({ severity }) => severity === verdict).map(({ rule }) => rule);
    return [verdict, ...new Set(cases[0].change === 'identical' ? ['identical'] : rules)].join(' ');
  };
  const [onHarmful, onHarmless] = [judged(harmful), judged(harmless)];
  const [isCaught, isAlarm] = [onHarmful.startsWith('fail'), /^(fail|invalid)/.test(onHarmless)];
  caught += Number(isCaught);
  alarms += Number(isAlarm);
  console.log(
    `${name} (${format}): ${isCaught ? '' : 'MISSED '}${onHarmful}; ${isAlarm ? 'FALSE ALARM ' : ''}${onHarmless}`,
  );
}
console.log(`\nOf ${cases.length} outputs, ${caught} harmful changes fail and ${alarms} harmless ones.`);
