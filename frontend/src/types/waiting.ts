/** Work that runs or waits, and what a person can do to that work. */

import type { Scoped } from "./common";

/** Work that runs or waits. Its lists hold entity ids. */
export interface WaitingRow extends Scoped {
  id: string;
  entity_id: string | null;
  at: string;
  waits_for: string;
  due_at: string | null;
  error: string | null;
  devices: string[];
  not_put_back: string[];
  has_letter: boolean;
  /** It always finishes, so Cancel only brings its end forward, if it can. */
  finishes: boolean;
  can_cancel: boolean;
}

/** What a person can do to one operation. */
export interface Steering {
  waiting?: WaitingRow;
  key?: { until: string | null };
  cooldown?: { until: string };
}

export interface Cancelled {
  cancelled: number;
  finishing: number;
  not_put_back: string[];
}
