import { diskBytesWritten, spillRatio, type Prediction } from '../../model/prediction.js';
import { formatBytes, formatDuration } from '../../text/units.js';
import { formatCost } from '../analysis/summary.js';
import { markup, type Content } from './markup.js';

interface Metric {
  name: string;
  of(prediction: Prediction): number;
  format(value: number): string;
}

export const METRICS = {
  spills: { name: 'Spills a record', of: spillRatio, format: (ratio) => ratio.toFixed(2) },
  disk: { name: 'Written to disk', of: diskBytesWritten, format: formatBytes },
  time: { name: 'Time', of: ({ schedule }) => schedule.seconds, format: formatDuration },
  cost: { name: 'Cost', of: ({ schedule }) => schedule.gigabyteHours, format: formatCost },
} satisfies Record<string, Metric>;

export type MetricName = keyof typeof METRICS;

/** Each figure, and what it becomes if there is an `after`. */
export function tiles(before: Prediction | undefined, after?: Prediction): Content {
  const shown = [before, after].filter((prediction) => prediction !== undefined);
  if (shown.length === 0) return false;
  return markup`<dl class="tiles">${Object.values(METRICS).map(({ name, of, format }) => {
    const [first, second] = shown.map((prediction) => format(of(prediction)));
    const unit = / \S+$/.exec(first ?? '')?.[0] ?? '';
    const from = unit && second?.endsWith(unit) ? first?.slice(0, -unit.length) : first;
    return markup`<div><dt>${name}</dt><dd>${
      second === undefined
        ? markup`<span>${first}</span>`
        : markup`<span>${from}</span> <b>→ ${second}</b>`
    }</dd></div>`;
  })}</dl>`;
}
