import { CONTAINER_KEY, KEY } from './keys.js';

const INVALID_VALUE = /Invalid (?:"|value for )(mapreduce\.[\w.]{1,80})"?: (-?[\d.]{0,20}\d)/;
const TASK_REQUEST =
  /(map|reduce)ResourceReq\w{1,5}: ?(?:<memory:)?(\d{1,9}).{0,40}?maxContainerCapability: ?(?:<memory:)?(\d{1,9})/;
const MASTER_REQUEST =
  /(?:requestedMemory=|Requested resource=<memory:)(\d{1,9}).{0,40}?(?:maxMemory=|maximum allowed allocation=<memory:)(\d{1,9})/;

/** The settings that one of Hadoop's own checks quotes as it refuses them. */
export function refusedSettings(error: string): Record<string, string> {
  const [, name, value] = INVALID_VALUE.exec(error) ?? [];
  if (name && value) return { [name]: value };
  const task = TASK_REQUEST.exec(error);
  const [request, maximum] = (task ?? MASTER_REQUEST.exec(error))?.slice(-2) ?? [];
  // The same text is printed when it is the vcores that are too many.
  if (!request || !maximum || Number(request) <= Number(maximum)) return {};
  const kind = task ? (task[1] === 'map' ? 'map' : 'reduce') : 'am';
  return { [CONTAINER_KEY[kind].memory]: request, [KEY.maxAllocation]: maximum };
}
