/** A request that can't be carried out. Its message is for the user, and names the cause. */
export class Refusal extends Error {
  /** The message's own lines, which a line break in a file's name doesn't add to. */
  readonly lines: readonly string[];

  constructor(message: string | readonly string[]) {
    const lines = [message].flat();
    super(lines.join('\n'));
    this.lines = lines;
  }
}
