/** Dead letters, and what becomes of the answers to them. */

import type { Key, Listing, Origin, Scoped } from "./common";

/** Why work did not get done. `obstacle` is the code of a sentence that comes before `error`. */
export interface Failure {
  reason: string;
  error: string;
  obstacle: string | null;
}

export interface LetterRow extends Scoped, Failure {
  id: string;
  key: Key;
  created_at: string;
  retrying: boolean;
  urgent: boolean;
  /** A person has had its work go on, and that has not failed yet. */
  answered: boolean;
  /** The entities that the failed step or command was for. */
  devices: string[];
}

export interface Letter extends LetterRow {
  attempts: number;
  first_error: string | null;
  /** The start of what a server said when it refused the work. */
  reply: string | null;
  step: { place: string; action: string } | null;
  has_rest: boolean;
  /** The finished calls that a forced replay makes again. */
  repeats: string[];
  /** A replay would go on where the run stopped, and not start it again. */
  resumes: boolean;
  instance: string;
  origin: Origin | null;
  replayable: boolean;
  payload: string | null;
  payload_cut: boolean;
  resolution: string | null;
}

export interface LetterGroup extends Scoped, Listing<LetterRow> {
  reason: string;
}

export interface LetterFilter {
  scope?: string;
  reason?: string;
  search?: string;
}

/** The ids that were acted on, and those that were not, by cause. */
export interface Settled {
  /** What a forced replay would repeat, and what it would override. */
  calls?: string[];
  touches?: string[];
  /** The server's time, in seconds. */
  at: number;
  done: string[];
  skipped: Record<string, string[]>;
}

export interface ReplayProgress {
  pending: string[];
  /** The error of one that has failed again, and is still being retried. */
  setback: Failure | null;
  /** How many letters have been closed, by how. */
  closed: Record<string, number>;
  failed: (Failure & { ids: string[] })[];
}

/** How many letters have steps after the one that failed, and those steps. */
export interface Rest {
  count: number;
  steps: string[];
}
