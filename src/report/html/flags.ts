import { propertyOf } from '../../hadoop/properties/catalogue.js';
import { maskSecrets } from '../../text/secrets.js';
import { shellFlags } from '../settings-formats.js';
import { bullets, markup, type Content } from './markup.js';

const MASKED = /\*{4}/;

/** Why a setting has no place on a command line that is copied from this page. */
function whyLeftOut(name: string, value: string): Content {
  if (propertyOf(name)?.readBy.endsWith('manager'))
    return markup`Set <code>${name}=${value}</code> on the nodes: a job cannot.`;
  if (!MASKED.test(value)) return false;
  const heap = /-Xmx\w+/.exec(value)?.[0];
  return markup`<code>${name}</code> holds a secret that this page does not carry, so it is left out. ${
    heap
      ? markup`Put <code>${heap}</code> into your own value.`
      : markup`Make it <code>${value}</code>.`
  }`;
}

/** The `-D` line for these settings. Only what can be pasted as it stands is on it. */
export function flagsBlock(settings: Record<string, string>): Content {
  const pairs = Object.entries(settings).map(([name, whole]) => {
    const value = maskSecrets(whole);
    return { name, value, note: whyLeftOut(name, value) };
  });
  const words = pairs
    .filter(({ note }) => !note)
    .map(
      ({ name, value }, index) =>
        markup`${index > 0 && ' '}<span>${shellFlags({ [name]: value })}</span>`,
    );
  return [
    words.length > 0 &&
      markup`<div class="flags"><code>${words}</code><button type="button" class="copy">Copy</button></div>`,
    bullets(pairs.map(({ note }) => note).filter(Boolean)),
  ];
}
