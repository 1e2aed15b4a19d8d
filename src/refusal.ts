/** Where a refusal points, and the answers that would lift it. */
export interface RefusalDetails {
  /** Line of the data, from 1. */
  line?: number;
  /** Offset in the formula, from 0. */
  position?: number;
  /** For ambiguous data: each reading, as the read option that selects it. */
  choices?: { label: string; option: string; value: string }[];
}

/** A request that cannot be met. Its message is for the user: it names the cause and what to do. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly details: RefusalDetails = {},
  ) {
    super(message);
  }
}
