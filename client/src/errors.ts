/** Notifications turn `[text](target)` into a link, and a message may quote the user's text. */
export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replaceAll('](', '] (');
}
