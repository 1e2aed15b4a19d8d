import type { Outcome, Problem } from "../../protocol";

export interface Call {
  id: number;
  name: string;
  args: unknown[];
}

export type Reply = { id: number } & (
  | { type: "progress"; share: number }
  | { type: "interim"; outcome: Outcome }
  | { type: "value"; value: unknown }
  | { type: "problem"; problem: Problem }
  | { type: "cancelled" }
);

/** The worker's side of the call that is running. */
export interface Job {
  /** Reports the share done, and throws if the call has been cancelled. */
  progress(share: number): void;
  interim(outcome: Outcome): void;
}
