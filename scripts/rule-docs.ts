import { writeFileSync } from 'node:fs';
import { ruleReference } from '../src/report/explain-markdown.js';

writeFileSync(new URL('../docs/rules.md', import.meta.url), ruleReference());
