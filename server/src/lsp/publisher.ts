import { setImmediate as nextTurn } from 'node:timers/promises';
import { DID_ANALYZE, type Requests } from '../protocol';
import { diagnosticOf } from './diagnostics';
import type { Session } from './session';

const FILES_PER_TURN = 50;
const FILES_PER_REPORT = 10;
/** The protocol library takes a turn of the event loop for each step of reading a message or writing one. */
const TURNS_PER_MESSAGE = 4;
const NOTHING = '[]';

/** Keeps the editor's diagnostics current: for open files, and for those that Check Workspace found something in. */
export class Publisher {
  /** What was last sent for each file, so that an edit elsewhere sends nothing new. */
  readonly #sent = new Map<string, string>();
  readonly #unopened = new Set<string>();
  readonly #edited = new Set<string>();
  #timer?: NodeJS.Timeout;
  #round = 0;
  #finishedRound = 0;
  #hasCheckedWorkspace = false;

  constructor(
    private readonly session: Session,
    private readonly afterRound: () => void,
  ) {}

  /** Runs once the messages that have already arrived are handled, so a burst of edits costs one round. */
  schedule(edited?: string): void {
    if (edited !== undefined) this.#edited.add(edited);
    const round = ++this.#round;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#publishAll(round).catch((error: unknown) => this.session.connection.console.error(String(error)));
    });
  }

  /** Lets a request that someone is waiting for go ahead of a round that has not finished. */
  giveWay(): void {
    if (this.#finishedRound !== this.#round) this.schedule();
  }

  closed(path: string, uri: string): void {
    this.#sent.delete(path);
    this.#edited.delete(path);
    if (this.#hasCheckedWorkspace) this.#unopened.add(path);
    void this.session.connection.sendDiagnostics({ uri, diagnostics: [] });
    this.schedule();
  }

  async checkWorkspace(): Promise<Requests['poolsense/checkWorkspace']['result']> {
    const { service, connection } = this.session;
    const progress = await connection.window.createWorkDoneProgress();
    progress.begin('Poolsense', 0, 'Looking for pools', true);
    this.#hasCheckedWorkspace = true;
    const result = { files: 0, findings: 0 };
    try {
      const candidates = service.filesIn(service.roots);
      for (const [index, path] of candidates.entries()) {
        if (progress.token.isCancellationRequested) break;
        if (index % FILES_PER_REPORT === 0)
          progress.report(Math.floor((100 * index) / candidates.length), `${result.files} files with pools`);
        await nextTurn();
        result.files++;
        result.findings += await this.#publish(path);
        if ((this.#sent.get(path) ?? NOTHING) !== NOTHING) this.#unopened.add(path);
      }
    } finally {
      progress.done();
    }
    return result;
  }

  async #publishAll(round: number): Promise<void> {
    const { documents, connection, settings } = this.session;
    for (let turn = 0; turn < TURNS_PER_MESSAGE; turn++) await nextTurn();
    for (const [index, path] of [...new Set([...this.#edited, ...documents.keys(), ...this.#unopened])].entries()) {
      // The edited file's diagnostics go out before any other file is looked at.
      if (index % FILES_PER_TURN === 1) await nextTurn();
      // A newer edit has scheduled its own round.
      if (round !== this.#round) return;
      await this.#publish(path);
    }
    this.#finishedRound = round;
    if (settings.hasCommands) void connection.sendNotification(DID_ANALYZE);
    this.afterRound();
  }

  /** Returns the number of errors and warnings. */
  async #publish(path: string): Promise<number> {
    const { session } = this;
    const file = await session.openCompared(path);
    const findings = file.marks(session.othersFor(file));
    const diagnostics = findings.map((finding) => diagnosticOf(session, finding));
    const text = JSON.stringify(diagnostics);
    if (this.#edited.delete(path) || text !== (this.#sent.get(path) ?? NOTHING)) {
      this.#sent.set(path, text);
      void session.connection.sendDiagnostics({
        uri: session.uriOf(path),
        version: session.documents.get(path)?.version,
        diagnostics,
      });
    }
    return findings.filter(({ severity }) => severity !== 'info').length;
  }
}
