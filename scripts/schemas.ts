// Writes schemas/. A test fails when they are stale, or when real output does not fit them.
import { writeFileSync } from 'node:fs';
import { SCHEMAS } from './json-schemas.js';

for (const [name, schema] of Object.entries(SCHEMAS)) {
  writeFileSync(`schemas/${name}.schema.json`, `${JSON.stringify(schema, null, 2)}\n`);
}
