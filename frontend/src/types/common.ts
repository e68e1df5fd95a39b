/** What several pages share: the status, lists, and what names a record. */

export type Key = string | string[] | null;

export type Problem = "closed" | "disconnected" | (string & {});

export interface Breaker {
  name: string;
  title: string;
  state: "closed" | "open" | "half_open";
  paused: boolean;
  failures: number;
  next_probe: string | null;
}

export interface Scoped {
  scope: string;
  /** What people call the scope: the present name of its automation or script. */
  title: string;
}

export interface Overview {
  problem: null;
  letters: number;
  waiting: number;
  duplicates: number;
  breakers: Breaker[];
  /** For administrators only. */
  scopes?: (Scoped & { letters: number })[];
}

export type Status = Overview | { problem: Problem };

export interface Listing<T> {
  items: T[];
  total: number;
  as_of?: number;
}

export interface Origin {
  item_id: string | null;
  entity_id: string;
  run_id: string | null;
}

/** The names of the entities and phones that an answer mentions. */
export type Names = Record<string, string | undefined>;

export interface CommandError {
  code?: string;
  message?: string;
  translation_domain?: string;
  translation_key?: string;
  translation_placeholders?: Record<string, string>;
}
