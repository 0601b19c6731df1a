import { KEY } from './keys.js';

export const TOOLS = ['hive', 'pig', 'sqoop', 'distcp', 'streaming'] as const;

/** A program that writes MapReduce jobs for its user. */
export type Tool = (typeof TOOLS)[number];

/** Tools that overwrite a MapReduce property with their own; `undefined` where nothing sets it. */
const OWN_KEYS: Partial<Record<Tool, Record<string, string | undefined>>> = {
  // A fixed count would hold for every stage of the query; Hive sizes each stage from its input.
  hive: { [KEY.reducers]: 'hive.exec.reducers.bytes.per.reducer' },
  pig: { [KEY.reducers]: 'default_parallel', [KEY.splitMax]: 'pig.maxCombinedSplitSize' },
  // Both take their number of maps as an option, -m.
  sqoop: { [KEY.reducers]: undefined, [KEY.maps]: undefined },
  distcp: { [KEY.reducers]: undefined, [KEY.maps]: undefined },
};

/** The key that moves `name` in a job of this tool; undefined if no setting does. */
export function adviceKey(tool: Tool | undefined, name: string): string | undefined {
  const own = tool && OWN_KEYS[tool];
  return own && name in own ? own[name] : name;
}

/** Advice as the tool takes it. Hive's reducer count becomes bytes of the job's input a reducer. */
export function adviceFor(
  tool: Tool | undefined,
  settings: Record<string, string>,
  inputBytes = 0,
): Record<string, string> {
  const advice: Record<string, string> = {};
  for (const [name, value] of Object.entries(settings)) {
    const key = adviceKey(tool, name);
    if (key === undefined) continue;
    if (tool !== 'hive' || name !== KEY.reducers) advice[key] = value;
    else if (inputBytes > 0) advice[key] = String(Math.ceil(inputBytes / Number(value)));
  }
  return advice;
}
