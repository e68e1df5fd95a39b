/** The history, and the story of one operation. */

import type { Key, Listing, Names, Origin, Scoped } from "./common";
import type { Letter } from "./letters";

export interface Step {
  /** Its alias, or else plain words in English. */
  name: string;
  alias: string | null;
  targets: string[];
  attempt: number;
  place: string;
  action: string;
  result: string;
  at: string;
  error: string | null;
}

/** An event that was stopped as a duplicate. */
export interface Stopped {
  at: string;
  trigger: string | null;
  why: string;
  until: string | null;
}

export interface OperationRow extends Scoped {
  id: string;
  key: Key;
  key_given: boolean;
  /** "source: detail", such as "binary_sensor.door: off → on". */
  trigger: string | null;
  at: string;
  outcome: string;
  waiting: Waiting | null;
  attempts: number;
  duplicates: number;
  last_duplicate: Stopped | null;
  error: string | null;
}

export interface HistoryFilter {
  scope?: string;
  outcome?: string;
  search?: string;
  duplicates?: boolean;
  /** Dates, which are both included. */
  since?: string;
  until?: string;
}

export interface History extends Listing<OperationRow> {
  names: Names;
}

export interface Operation extends OperationRow {
  updated_at: string;
  origin: Origin | null;
  steps: Step[];
}

export interface Waiting {
  waits_for: string | null;
  targets: string[];
  due_at: string | null;
  deadline: string | null;
}

export interface Delivery {
  at: string | null;
  trigger: string | null;
  trigger_id: string | null;
  context_id: string | null;
  data_digest: string | null;
  instance: string | null;
}

/** One that version 0.2.0 stopped does not say why. */
export interface Duplicate extends Partial<Stopped> {
  outcome: string;
  same_data: boolean;
  winner: Delivery;
  refused: Delivery & { at: string };
}

/** All that is known of one operation. Its history or its letter may have been removed. */
export interface Story {
  operation: Operation | null;
  letter: Letter | null;
  duplicates: Duplicate[];
  names?: Names;
}
