import { expect, it } from 'vitest';
import { analyze, InputError, lint, loadConfig, loadJob } from '../src/index.js';

const BROKEN = 'fixtures/examples/broken';
const job = { input: { size: '1GB' } };

it.each([
  ['a config in place of the request', () => lint(loadConfig(BROKEN) as never), 'as in { config }'],
  ['a path in place of the request', () => lint(BROKEN as never), 'must be an object'],
  ['a path in place of a config', () => lint({ config: BROKEN as never }), 'loadConfig(path)'],
  ['a list of paths in place of a config', () => lint({ config: [BROKEN] as never }), 'config'],
  ['an unknown goal', () => analyze({ job, goal: 'speed' as never }), 'must be time or cost'],
  ['one name to keep', () => analyze({ job, keep: 'io.sort.mb' as never }), 'must be a list'],
])('refuses %s', (_, call, message) => {
  expect(call).toThrow(InputError);
  expect(call).toThrow(message);
});

it("takes a run's settings as paths, as a loaded config or as properties", async () => {
  const path = 'fixtures/examples/factor-100.yaml';
  for (const ranWith of [[path], loadConfig(path), { 'io.sort.factor': 100 }]) {
    const { observed } = await loadJob('fixtures/examples/sort.log', { ranWith });
    expect(observed?.settings).toMatchObject({ 'mapreduce.task.io.sort.factor': '100' });
  }
});
