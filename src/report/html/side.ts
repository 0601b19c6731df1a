import type { Prediction } from '../../model/prediction.js';
import { markup, type Content, type Markup } from './markup.js';

/** The job under one of the configs that a drawing shows side by side. */
export interface Side {
  label: string;
  prediction: Prediction;
}

/** Leaves out the configs that have no prediction, and so nothing to draw. */
export function sidesOf(columns: readonly { label: string; prediction?: Prediction }[]): Side[] {
  return columns.flatMap(({ label, prediction }) => (prediction ? [{ label, prediction }] : []));
}

/** One panel for each side, in a row where there is room. */
export function panels(
  sides: readonly Side[],
  subject: string,
  draw: (prediction: Prediction) => Content,
): Markup {
  return markup`<div class="panels">${sides.map(({ label, prediction }) => {
    const drawing = draw(prediction);
    return (
      drawing &&
      markup`<figure><figcaption><b>${subject}</b> &middot; ${label}</figcaption>${drawing}</figure>`
    );
  })}</div>`;
}
