import { toJsonSchema, type ConversionConfig } from '@valibot/to-json-schema';
import * as v from 'valibot';
import { observedSchema } from '../src/job/observed.js';
import { profileSchema } from '../src/job/profile-schema.js';

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const bytes = v.pipe(v.number(), v.integer());
const amount = v.pipe(v.number(), v.minValue(0));
const texts = v.record(v.string(), v.string());

const task = {
  tasks: count,
  mergePasses: count,
  spilledRecords: count,
  taskSeconds: amount,
  heapBytes: count,
  containerMb: count,
};

const prediction = v.object({
  spilledRecords: count,
  spilledRecordsRange: v.strictTuple([count, count]),
  spillRatio: amount,
  diskBytesWritten: count,
  seconds: amount,
  gigabyteHours: amount,
  map: v.object({ ...task, spills: count, materializedBytes: count }),
  reduce: v.object({
    ...task,
    memoryLimit: bytes,
    maxSingleShuffleLimit: bytes,
    mergeThreshold: bytes,
    maxInMemReduce: bytes,
    clamped: v.boolean(),
  }),
});

const finding = v.object({
  rule: v.string(),
  severity: v.picklist(['error', 'warning', 'info']),
  message: v.string(),
  properties: v.array(v.string()),
  file: v.optional(v.string()),
  line: v.optional(count),
  column: v.optional(count),
  outcome: v.optional(v.picklist(['at-risk', 'fails', 'hangs'])),
  hadoopError: v.optional(v.string()),
  change: v.optional(texts),
});

const analysis = v.object({
  schemaVersion: v.literal(1),
  name: v.optional(v.string()),
  hadoop: v.string(),
  outcome: v.picklist(['succeeds', 'at-risk', 'fails', 'hangs']),
  settings: v.record(v.string(), v.object({ value: v.string(), source: v.string() })),
  prediction: v.nullable(prediction),
  findings: v.array(finding),
  recommendation: v.object({
    settings: texts,
    reasons: texts,
    prediction,
    otherReducers: v.optional(
      v.object({ reducers: count, seconds: amount, spilledRecords: count }),
    ),
  }),
  assumptions: v.array(v.string()),
  observed: v.optional(observedSchema),
  agreement: v.optional(
    v.object({ sameSettings: v.boolean(), agrees: v.boolean(), explanations: v.array(texts) }),
  ),
});

/** The converter stops at a transform, so what is declared around one is added back. */
const overrideSchema: ConversionConfig['overrideSchema'] = ({ valibotSchema, jsonSchema }) => {
  const schema = (
    'wrapped' in valibotSchema ? valibotSchema.wrapped : valibotSchema
  ) as v.GenericSchema;
  return {
    ...jsonSchema,
    ...v.getMetadata(schema),
    description: v.getDescription(schema) ?? jsonSchema.description,
  };
};

function convert(title: string, schema: v.GenericSchema, definitions = {}): object {
  // Checks that JSON Schema cannot state, such as a size's unit, are left to the program.
  return {
    title,
    ...toJsonSchema(schema, {
      typeMode: 'input',
      errorMode: 'ignore',
      definitions,
      overrideSchema,
    }),
  };
}

export const SCHEMAS = {
  profile: convert('mr-tune job profile', profileSchema),
  analysis: convert('mr-tune analyze --json', analysis, { prediction, finding }),
};
