/** Text that stays text in an XML or HTML element, or in a quoted attribute. */
export function escapeXml(text: string): string {
  return text.replace(
    /[&<>"]/g,
    (character) => `&${{ '&': 'amp', '<': 'lt', '>': 'gt' }[character] ?? 'quot'};`,
  );
}
