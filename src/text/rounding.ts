/** Numbers that people would type: 17, 35, 210, 350, 1200. */
function stepFor(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(Math.max(1, value)));
  return Math.max(1, value < 3 * decade ? decade / 10 : decade / 2);
}

export function roundUp(value: number): number {
  return Math.ceil(value / stepFor(value)) * stepFor(value);
}

export function roundDown(value: number): number {
  return Math.floor(value / stepFor(value)) * stepFor(value);
}

/** A share in steps of 0.05, or of 0.01 below that. */
export function shareDown(share: number): number {
  const steps = share < 0.05 ? 100 : 20;
  return Math.max(0, Math.floor(share * steps + 1e-6) / steps);
}

export function shareUp(share: number): number {
  return Math.ceil(share * 10 - 1e-6) / 10;
}
