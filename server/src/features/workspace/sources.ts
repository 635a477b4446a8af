import { posix } from 'node:path';
import { type Files, type FolderEntry, MAX_FILE_BYTES, readIfPossible, UnreadableFile } from '../../model/host';
import { isInside } from '../../model/paths';
import { Lines } from '../../model/text';
import { type LeavingLink, leavingLink } from './links';

interface Derived {
  readonly value: unknown;
  readonly inputs: ReadonlySet<string>;
}

/**
 * The files as the user sees them, unsaved buffers included, and a cache of what is computed from them.
 * Each computation records what it reads, and is dropped when any of that changes.
 */
export class Sources implements Files {
  readonly #buffers = new Map<string, string>();
  readonly #derived = new Map<string, Derived>();
  readonly #dependents = new Map<string, Set<string>>();
  readonly #running: Set<string>[] = [];

  /** The saved files, not cached. Like every read here, it refuses a link that leaves. */
  readonly disk: Files = {
    read: (path) => {
      this.#refuseLeavingLink(path);
      return this.files.read(path);
    },
    list: (directory) => this.files.list(directory),
    realPath: (path) => this.files.realPath(path),
  };

  /** Follows every link, as package managers link to stores elsewhere. Take only a version number from it. */
  readonly installed: Files = {
    ...this.disk,
    read: (path) => this.derive(`installed ${path}`, () => this.files.read(path)),
    list: (directory) => this.list(directory),
  };

  constructor(
    private readonly files: Files,
    private readonly roots: () => readonly string[],
  ) {}

  leavingLink(path: string): LeavingLink | undefined {
    return leavingLink(this.files, this.roots(), path);
  }

  read(path: string): string | undefined {
    return this.derive(`text ${path}`, () => this.peek(path));
  }

  /** Reads without keeping the text or depending on it: for looking at many files that are mostly not ours. */
  peek(path: string): string | undefined {
    const buffer = this.#buffers.get(path);
    if (buffer === undefined) return this.disk.read(path);
    // An editor opens a link like any file, and would save our fixes through it.
    this.#refuseLeavingLink(path);
    if (buffer.length <= MAX_FILE_BYTES) return buffer;
    const message =
      'This file has over 5 MB, the most that Poolsense checks. Split it, or ignore it in poolsense.yaml.';
    throw new UnreadableFile('input/too-large', message, buffer.slice(0, MAX_FILE_BYTES));
  }

  list(directory: string): readonly FolderEntry[] {
    return this.derive(`list ${directory}`, () => this.disk.list(directory));
  }

  realPath(path: string): string {
    return this.disk.realPath(path);
  }

  lines(path: string): Lines {
    return this.derive(`lines ${path}`, () => new Lines(readIfPossible(this, path) ?? ''));
  }

  /** Makes the running computation depend on a file that it does not read. */
  dependOn(path: string): void {
    this.#running.at(-1)?.add(`text ${path}`);
  }

  derive<T>(key: string, compute: () => T): T {
    this.#running.at(-1)?.add(key);
    const known = this.#derived.get(key);
    if (known) return known.value as T;
    const inputs = new Set<string>();
    this.#running.push(inputs);
    try {
      const value = compute();
      this.#derived.set(key, { value, inputs });
      return value;
    } finally {
      this.#running.pop();
      for (const input of inputs) this.#dependents.set(input, (this.#dependents.get(input) ?? new Set()).add(key));
    }
  }

  /** The keys of the computations that have read a file, and are still current. */
  readersOf(path: string): string[] {
    return [...(this.#dependents.get(`text ${path}`) ?? [])];
  }

  /** Sets an open file's text, or with undefined goes back to the disk's. */
  setBuffer(path: string, text: string | undefined): void {
    if (text === undefined) this.#buffers.delete(path);
    else this.#buffers.set(path, text);
    this.drop(`text ${path}`);
  }

  /** Computes something as if a file had another text, and whatever that sets as buffers is undone too. */
  supposing<T>(path: string, text: string, compute: () => T): T {
    const real = new Map(this.#buffers);
    this.setBuffer(path, text);
    try {
      return compute();
    } finally {
      for (const [file, buffer] of [...this.#buffers])
        if (real.get(file) !== buffer) this.setBuffer(file, real.get(file));
    }
  }

  /** A file or folder was created, changed or deleted. */
  changedOnDisk(path: string): void {
    this.drop(`list ${posix.dirname(path)}`);
    this.drop(`text ${path}`);
    // A read that failed has no value, but may have dependents.
    for (const key of new Set([...this.#derived.keys(), ...this.#dependents.keys()])) {
      if (/^(text|list|installed) /.test(key) && isInside(path, key.slice(key.indexOf(' ') + 1))) this.drop(key);
    }
  }

  drop(key: string): void {
    for (const input of this.#derived.get(key)?.inputs ?? []) this.#dependents.get(input)?.delete(key);
    this.#derived.delete(key);
    const dependents = this.#dependents.get(key) ?? [];
    this.#dependents.delete(key);
    for (const dependent of dependents) this.drop(dependent);
  }

  dropAll(): void {
    this.#derived.clear();
    this.#dependents.clear();
  }

  #refuseLeavingLink(path: string): void {
    const link = this.leavingLink(path);
    if (link) throw link;
  }
}
