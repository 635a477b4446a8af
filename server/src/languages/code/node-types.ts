/**
 * What a tree-sitter grammar calls the nodes that the shared reader and editor look for. Beyond this, they rely on two
 * habits that the grammars share: the type of a comment ends in `comment`, and that of a name in `identifier`.
 */
export interface NodeTypes {
  readonly comments: readonly string[];
  /** What else may stand between any two tokens. */
  readonly trivia?: readonly string[];
  /** The strings in which a line break, and so the indentation after it, may be part of the value. */
  readonly strings: readonly string[];
  /** A mention of a variable. */
  readonly variables: readonly string[];
  readonly functions: RegExp;
  readonly statements: RegExp;
  /** What holds a list of statements. */
  readonly blocks: readonly string[];
  /** `a = b`, with `a` as its field `left`. */
  readonly assignment: string;
  /** What makes a declaration visible to other files, where not all of them are. */
  readonly export?: string;
  /** The `size=1` of `f(size=1)`, with `1` as its field `value`. */
  readonly namedArgument?: string;
  /** The field that holds the `b` of `a.b`. */
  readonly memberField: string;
}
