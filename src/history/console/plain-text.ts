import { stripVTControlCharacters } from 'node:util';

const TAG =
  /<\/?(?:a|b|br|code|div|em|font|li|p|pre|span|strong|table|tbody|td|th|thead|tr)\b[^<>]*>/gi;
const ENTITIES: Record<string, string> = { nbsp: ' ', quot: '"', lt: '<', gt: '>', amp: '&' };

/** A tag leaves its line breaks behind, and the id of the job that its counters table is for. */
function withoutTag(tag: string): string {
  const breaks = tag.replace(/[^\n]+/g, '');
  const job = /^<table\b.*\bid="(job_\d+_\d+)\./i.exec(tag)?.[1];
  if (job) return ` Counters for ${job} ${breaks}`;
  return (/^<\/?(?:t[dhr]|br|p|div|li)\b/i.test(tag) ? '\t' : '') + breaks;
}

/** Undoes what web pages, terminals, syslog and JSON do to a log on its way here. */
export function plainText(pasted: string): string {
  return stripVTControlCharacters(pasted)
    .replace(/\r\n?/g, '\n')
    .replace(TAG, withoutTag)
    .replace(/&(nbsp|quot|lt|gt|amp);/g, (_, name: string) => ENTITIES[name] ?? '')
    .replace(/\\[nt]|#01[12]/g, '\t')
    .replace(/(?<=\d)[\u00a0\u202f](?=\d{3}\b)/g, ',')
    .replace(/[\u00a0\u2000-\u200a\u202f\u3000]/g, ' ')
    .replace(/[\u200b\ufeff]|\*\*/g, '');
}
