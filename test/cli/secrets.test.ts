import { expect, it } from 'vitest';
import { workspace } from '../support/cli.js';

it("shows nothing of an environment's other variables", () => {
  const line = 'mapreduce.map.env=DSN=open-sesame';
  const { run } = workspace({ 'job.properties': `${line}\n${line}\n` });
  const shown = [
    run(['lint', 'job.properties']),
    run(['explain', 'mapreduce.map.env', '-c', 'job.properties']),
  ];
  for (const { stdout } of shown) {
    expect(stdout).toContain('mapreduce.map.env');
    expect(stdout).not.toContain('open-sesame');
  }
});
