// Tests the HTML report in Chromium. With --screenshots it rewrites docs/images instead.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { CHECKS } from './checks.js';
import { close, faults } from './harness.js';
import { writeScreenshots } from './screenshots.js';

const steps = process.argv.includes('--screenshots') ? { screenshots: writeScreenshots } : CHECKS;

after(close);
for (const [name, step] of Object.entries(steps)) {
  test(name, async () => {
    await step();
    assert.deepEqual(faults.splice(0), []);
  });
}
