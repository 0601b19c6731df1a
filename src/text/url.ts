/** Whether an argument names a server rather than a file. */
export function isUrl(text: string): boolean {
  return /^https?:\/\//i.test(text);
}
