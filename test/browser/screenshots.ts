import { open, SORT } from './harness.js';

/** Each picture shows the report of the published sort from the top of one part to the foot of another. */
const PICTURES = [
  { name: 'report', from: 'header', to: '#flow' },
  { name: 'merges', from: '#merges', to: '#memory' },
  { name: 'sliders', from: '#try', to: '.card:nth-child(6)', colorScheme: 'dark' },
] as const;

const MARGIN = 9;

export async function writeScreenshots(): Promise<void> {
  for (const { name, from, to, ...options } of PICTURES) {
    const page = await open(['analyze', SORT], options);
    const first = (await page.locator(from).boundingBox())!;
    const last = (await page.locator(to).boundingBox())!;
    const y = first.y - 2 * MARGIN;
    const clip = {
      x: first.x - 2 * MARGIN,
      y,
      width: first.width + 4 * MARGIN,
      height: last.y + last.height + MARGIN - y,
    };
    await page.screenshot({ path: `docs/images/${name}.png`, fullPage: true, clip });
  }
}
