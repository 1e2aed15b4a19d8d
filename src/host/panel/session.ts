import type * as vscode from "vscode";
import type { FitSpec } from "../../fit/spec";
import type { Outcome, Request, ToPanel } from "../../protocol";
import { Engine } from "../engine";
import { Cancelled, problemOf } from "../problem";
import { Source } from "./source";
import type { Range } from "../../data/ranges";

const TYPING_PAUSE_MS = 120;

/** Keeps one request fitted: as the user changes it, and as its data change. */
export class Session {
  readonly engine = new Engine({
    progress: (share) => this.post({ type: "progress", share }),
    interim: (outcome) => this.publish(outcome, false),
    died: (cause) => {
      this.isLoaded = false;
      this.fail(cause.message);
    },
  });

  outcome: Outcome = {};
  tuned = false;

  private source!: Source;
  private spec: FitSpec = {};
  private version = 0;
  private isLoaded = false;
  private running?: Promise<void>;
  private timer?: NodeJS.Timeout;

  constructor(private readonly post: (message: ToPanel) => void) {}

  get request(): Request {
    return { origin: this.source.origin, spec: this.spec, tuned: this.tuned };
  }

  /** The request in a form that outlives an unsaved document. */
  get lastingRequest(): Request {
    return { ...this.request, origin: this.source.lastingOrigin };
  }

  get dataUri(): vscode.Uri | undefined {
    return this.source.uri;
  }

  open({ origin, spec, tuned = false }: Request, spans: Range[]): void {
    this.source?.dispose();
    this.source = new Source(origin, spans, () => this.dataChanged());
    this.spec = spec;
    this.tuned = tuned;
    this.outcome = {};
    this.isLoaded = false;
    this.post({ type: "request", request: this.request, isNew: true });
    this.refit();
  }

  /** The selection belongs to the session, which follows it through edits. */
  change(spec: FitSpec): void {
    const selection = this.spec.read?.selection;
    this.spec = selection ? { ...spec, read: { ...spec.read, selection } } : spec;
    this.tuned = true;
    this.refit();
  }

  cancel(): void {
    this.fail("The fit was cancelled.");
  }

  /** Tells a webview that has just loaded where things stand. */
  replay(): void {
    this.post({ type: "request", request: this.request, isNew: false });
    this.post({ type: "outcome", outcome: this.outcome, isFinal: !this.running });
  }

  /** Resolves once the latest request has its answer. */
  async settled(): Promise<Outcome> {
    while (this.running) await this.running;
    return this.outcome;
  }

  dispose(): void {
    this.supersede();
    clearTimeout(this.timer);
    this.source.dispose();
    this.engine.dispose();
  }

  /** Lets a running fit finish first: a file that keeps growing would otherwise never show a result. */
  private dataChanged(): void {
    this.timer ??= setTimeout(async () => {
      await this.settled();
      this.timer = undefined;
      this.isLoaded = false;
      if (!this.source.isDisposed) this.refit();
    }, TYPING_PAUSE_MS);
  }

  private fail(message: string): void {
    this.supersede();
    this.publish({ ...this.outcome, result: undefined, problem: { message } }, true);
  }

  private supersede(): number {
    this.engine.cancel();
    this.running = undefined;
    return ++this.version;
  }

  private refit(): void {
    const version = this.supersede();
    const isCurrent = (): boolean => version === this.version;
    this.post({ type: "progress" });
    this.running = this.run(isCurrent)
      .catch((error): Outcome => (error instanceof Cancelled ? {} : { problem: problemOf(error) }))
      .then((outcome) => {
        if (!isCurrent()) return;
        this.running = undefined;
        this.publish(outcome, true);
      });
  }

  private async run(isCurrent: () => boolean): Promise<Outcome> {
    if (!this.isLoaded) {
      const { text, spans } = await this.source.read();
      if (!isCurrent()) throw new Cancelled();
      const selection = await this.engine.call("load", text, spans, this.source.origin.cursorLine);
      if (!isCurrent()) throw new Cancelled();
      if (selection) this.spec = { ...this.spec, read: { ...this.spec.read, selection } };
      this.isLoaded = true;
    }
    this.post({ type: "request", request: this.request, isNew: false });
    return this.engine.call("fit", this.spec);
  }

  private publish(outcome: Outcome, isFinal: boolean): void {
    this.outcome = outcome;
    this.post({ type: "outcome", outcome, isFinal });
  }
}
