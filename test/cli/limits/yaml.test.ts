import { expect, test } from 'vitest';
import { Project } from '../../support/project.js';

const HEAD = 'cli: [echo, "{}"]\nformat: json\n';
const equals = (value) => `${HEAD}require:\n  - path: $\n    equals: ${value}\n`;
const levels = (count, level) => Array.from({ length: count }, (_, index) => level(index)).join('');

const REFUSED = {
  large: [`${HEAD}# ${'x'.repeat(1024 * 1024)}`, /larger than 1 MiB/],
  aliases: [
    `${HEAD}l0: &l0 [x]\n${levels(30, (n) => `l${n + 1}: &l${n + 1} [${`*l${n},`.repeat(9)}]\n`)}`,
    /fewer aliases/,
  ],
  'empty-aliases': [
    `${HEAD}l0: &l0 []\n${levels(30, (n) => `l${n + 1}: &l${n + 1} [${`*l${n},`.repeat(9)}]\n`)}`,
    /fewer aliases/,
  ],
  merges: [
    `${HEAD}l0: &l0 {a: 1}\n${levels(40, (n) => `l${n + 1}: &l${n + 1} {<<: [*l${n}, *l${n}]}\n`)}`,
    /fewer aliases/,
  ],
  'many-aliases': [`${HEAD}args: [&a x${', *a'.repeat(100_000)}]`, /more than 1,000 aliases/],
  circular: [equals('&self [*self]'), /fewer aliases/],
  brackets: [equals('['.repeat(200_000) + ']'.repeat(200_000)), /levels deep/],
  dashes: [`${HEAD}args:\n  ${'- '.repeat(200_000)}x\n`, /levels deep/],
  indents: [`${HEAD}${levels(1000, (n) => `${' '.repeat(n)}a:\n`)}`, /levels deep/],
  keys: [`${HEAD}env:\n${levels(70_000, (n) => `  k${n}: v\n`)}`, /more than 10,000 keys/],
  selector: [`${HEAD}require: ["$[?${'('.repeat(50_000)}@${')'.repeat(50_000)}]"]`, /not a valid JSONPath/],
  repeats: [`${HEAD}redact: ['(\\w{100}x){100}']`, /pattern .* (too costly|not valid)/],
  'long-pattern': [`${HEAD}redact: ['${'\\w{900}x'.repeat(9)}']`, /too costly/],
  'remote-ref': [`${HEAD}schema: {$ref: "https://schemas.invalid/a.json"}`, /no \$ref is fetched/],
  'endless-ref': [`${HEAD}schema: {allOf: [{$ref: "#"}]}`, /schema recurses too deeply/],
};

test('each file past a limit is refused with its cause, under a small heap', () => {
  const project = new Project();
  for (const [name, [text]] of Object.entries(REFUSED)) project.write({ [`contracts/${name}.yaml`]: text });

  const { exit, errors } = project.report('update', { env: { NODE_OPTIONS: '--max-old-space-size=1024' } });

  const nameOf = (error) => error.case?.split('/')[0] ?? /contracts\/(.*)\.yaml/.exec(error.file)[1];
  expect(exit).toBe(2);
  expect(Object.fromEntries(errors.map((error) => [nameOf(error), error.message.slice(-300)]))).toEqual(
    Object.fromEntries(Object.entries(REFUSED).map(([name, [, cause]]) => [name, expect.stringMatching(cause)])),
  );
});

test('a file at the limits of depth and aliases is read', () => {
  const value = `${'['.repeat(97)}1${']'.repeat(97)}`;
  const contract = `cli: [sh, -c, 'echo "$0"', '${value}', &a x${', *a'.repeat(1000)}]\nformat: json\n`;
  const project = new Project().write({ 'contracts/tool.yaml': equals(value).replace(HEAD, () => contract) });
  expect(project.report('update')).toMatchObject({ exit: 0, errors: [] });
});
