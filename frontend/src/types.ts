/** What the websocket commands answer. Times are ISO text. */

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

/** The names of the entities and phones that an answer mentions. */
export type Names = Record<string, string | undefined>;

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

export type Settings = Record<string, string | string[] | number | boolean | undefined>;

export interface CommandError {
  code?: string;
  message?: string;
  translation_domain?: string;
  translation_key?: string;
  translation_placeholders?: Record<string, string>;
}

/** What is wrong with changed settings, and what their form needs to know. */
export interface SettingsCheck {
  errors: Record<string, CommandError | undefined>;
  /** What the key gives for the latest event. */
  key_trial: { at: string; value: Key; error: CommandError | null } | null;
  key_is_fixed: boolean;
  key_example: string | null;
  /** The settings that would do nothing for this automation or script. */
  unused: string[];
  /** The names of the scripts, by entity id. */
  scripts: Record<string, string>;
}

/** An automation or script. */
export interface Automation extends Scoped {
  entity_id: string;
  item_id: string | null;
  labelled: boolean;
  /** Why it cannot run. */
  obstacle: "off" | "invalid" | null;
  /** It has no label, and its webhook or file trigger protects it. */
  by_trigger: boolean;
  /** Its own steps make a claim, as those of our blueprints do. */
  claims: boolean;
  settings: Settings;
  /** The counts by outcome, for each day that has any. */
  counts: Record<string, Record<string, number> | undefined>;
}

export interface Automations {
  items: Automation[];
  /** The last 30 days, oldest first. */
  days: string[];
}

export interface Evidence extends Partial<Origin> {
  time?: string;
  trigger_platform?: string;
  trigger_id?: string;
  context_id?: string;
  data?: unknown;
  mode?: string;
  instance?: string;
}

export interface Finding extends Pick<Origin, "entity_id" | "item_id"> {
  id: string;
  severity: "error" | "warning" | "info";
  /** The automation's name. */
  name: string;
  title: string;
  summary: string;
  cure: string;
  action: "protect" | "apply_setting" | "cancel" | "edit" | "dismiss";
  /** The settings that cure it, if some do. */
  protect: (Settings & { entity_id: string }) | null;
  label_helps: boolean;
  count: number;
  last_seen: string;
  /** When it is shown again, once it has been dismissed. */
  comes_back: string;
  evidence: Evidence[];
}

/** Both lists begin with the worst. */
export interface Findings {
  watching: boolean;
  checked: number;
  findings: Finding[];
  dismissed: Finding[];
}

export interface House {
  letters: (Scoped & { count: number; is_urgent: boolean })[];
  /** The counts of the last 30 days. */
  helped: Record<"duplicates" | "healed" | "resumed", number>;
}

interface Planned extends Pick<Step, "name" | "alias" | "action" | "targets"> {
  /** How many called scripts lead to the step. */
  depth: number;
}

export interface PlannedCall extends Planned {
  role: "call";
  is_retried: boolean;
  if_unsure: "repeated" | "checked" | "asked" | "noted";
  is_watched: boolean;
  is_urgent: boolean;
  may_be_urgent: boolean;
  leaves_letter: boolean;
  /** A template chooses a target. */
  is_open: boolean;
  /** How many seconds late it may be: one limit, or the shortest and the longest. */
  limits: number[];
}

export type PlannedStep =
  | PlannedCall
  | (Planned & { role: "wait" | "event" | "script" | "own_settings" | "missing" | "unknown" });

export interface StepPreview {
  steps: PlannedStep[];
  has_more: boolean;
  retries: number | null;
  names: Names;
}

export interface RecentRun {
  run_id: string;
  time: string;
  trigger_platform: string | null;
  /** Unset if its key cannot be worked out any more. */
  duplicate: boolean | null;
  why: string | null;
}

/** An automation that tells somebody of dead letters. */
export interface Alert {
  entity_id: string;
  item_id: string | null;
  name: string;
  on: boolean;
}

export interface Phone {
  id: string;
  name: string;
  model: string | null;
  user_id: string;
}

export interface Alerts {
  alerts: Alert[];
  phones: Phone[];
  /** The id under which to save a new alert. */
  free_id: string;
}

export interface Webhook {
  entity_id: string;
  item_id: string | null;
  name: string;
  enabled: boolean;
  valid: boolean;
  path: string;
  /** Unset if Home Assistant knows no address that its senders can reach. */
  url: string | null;
  /** Set if Home Assistant Cloud can give it an address. */
  cloud_id: string | null;
  cloud_url: string | null;
  forwards_to: string | null;
  last: { taken_at: string | null; refused_at: string | null; refusal: string | null };
  local_only: boolean;
  has_secret: boolean;
}
