import type { HomeAssistant, Localize } from "./home-assistant";
import type { Locale } from "./locale";
import { domainOf } from "./route";
import type * as types from "./types";

interface Paging {
  offset: number;
  limit: number;
  as_of?: number;
}
interface Named {
  attributes: { friendly_name?: string };
}
interface Ids {
  ids: string[];
}

/** For each of our websocket commands, what it takes and what it answers. */
interface Commands {
  alerts: [object, types.Alerts];
  automations: [{ entity_id?: string }, types.Automations];
  label: [{ entity_ids: string[]; on: boolean }, object];
  settings: [{ entity_id: string; changes: types.Settings; save?: boolean }, types.SettingsCheck];
  house: [object, types.House];
  findings: [{ entity_id?: string; language: string }, types.Findings];
  dismiss_finding: [{ finding_id: string; dismissed: boolean }, object];
  cancel_stuck_run: [{ finding_id: string }, object];
  preview_steps: [{ entity_id: string }, types.StepPreview];
  preview_duplicates: [{ entity_id: string }, { runs: types.RecentRun[] }];
  history: [Paging & types.HistoryFilter, types.History];
  "history/scopes": [object, { items: types.Scoped[] }];
  operation: [{ operation: string }, types.Story];
  letters: [Paging & types.LetterFilter, types.Listing<types.LetterRow>];
  "letters/groups": [Paging & types.LetterFilter, types.Listing<types.LetterGroup>];
  "letters/select": [types.LetterFilter & { as_of?: number }, Ids];
  "letters/replay": [Ids & { force: boolean }, types.Settled];
  "letters/resolve": [Ids & { resume: boolean }, types.Settled];
  "letters/discard": [Ids, types.Settled];
  "letters/progress": [Ids & { since: number }, types.ReplayProgress];
  "letters/rest": [Ids, types.Rest];
  waiting: [Paging, types.Listing<types.WaitingRow>];
  "operation/steering": [{ operation: string }, types.Steering];
  "operation/free": [{ operation: string }, object];
  pause: [{ breaker: string; paused: boolean }, object];
  webhooks: [object, { items: types.Webhook[] }];
}

/** All that the panel asks of Home Assistant. */
export class Api {
  constructor(
    private readonly hass: HomeAssistant,
    private readonly locale: Locale,
  ) {}

  ask<C extends keyof Commands>(command: C, data: Commands[C][0]): Promise<Commands[C][1]> {
    return this.send(`run_once/${command}`, data);
  }

  /** The same as switching the webhook on in Home Assistant Cloud's own page. */
  createCloudAddress(webhook_id: string): Promise<void> {
    return this.send("cloud/cloudhook/create", { webhook_id });
  }

  async cancel(which: { id: string } | { entity_id: string }): Promise<types.Cancelled> {
    const call = { domain: "run_once", service: "cancel", service_data: which };
    const answer = await this.send<{ response: types.Cancelled }>("call_service", {
      ...call,
      return_response: true,
    });
    return answer.response;
  }

  /** The names of entities, as one text. */
  namesOf(entityIds: string[]): string {
    const states = this.hass.states as Record<string, Named | undefined>;
    return entityIds.map((id) => states[id]?.attributes.friendly_name ?? id).join(", ");
  }

  resetBreaker(breaker: string): Promise<void> {
    return this.callAction("reset_breaker", { breaker });
  }

  /** Add the label and change some settings. The others stay. */
  async changeSettings(entity_id: string, changes: types.Settings): Promise<void> {
    const { errors } = await this.ask("settings", { entity_id, changes, save: true });
    const [error] = Object.values(errors);
    if (error) throw Object.assign(new Error(), error);
  }

  get userId(): string | undefined {
    return this.hass.user?.id;
  }

  automation(service: "reload" | "trigger" | "turn_on", service_data: object): Promise<void> {
    return this.send("call_service", { domain: "automation", service, service_data });
  }

  /** Save or delete an automation as the editor does. False if its file cannot be written. */
  async editAutomation(method: "POST" | "DELETE", id: string, config?: object): Promise<boolean> {
    try {
      await this.hass.callApi(method, `config/automation/config/${id}`, config);
      return true;
    } catch (caught) {
      const { status_code, body } = caught as { status_code?: number; body?: types.CommandError };
      if (status_code === 404 || status_code === 500) return false;
      throw new Error(body?.message, { cause: caught });
    }
  }

  /** The integration's own texts of a category, in the user's language. */
  async texts(category: string): Promise<Localize> {
    const localize = await this.hass.loadBackendTranslation(category, "run_once");
    return (key, values) => localize(`component.run_once.${category}.${key}`, values);
  }

  /** Home Assistant's names for the actions of all integrations, in the user's language. */
  async actionNames(): Promise<(action: string) => string> {
    const localize = await this.hass.loadBackendTranslation("services");
    return (action) => localize(`component.${action.replace(".", ".services.")}.name`);
  }

  /** An entity's state as Home Assistant shows it, such as "Open" for a door that is on. */
  stateText(entityId: string, state: string): string {
    const entity = this.hass.states[entityId];
    return entity ? this.hass.formatEntityState(entity, state) : state;
  }

  /** Home Assistant keeps only the latest few traces of an automation or script. */
  async hasTrace({ entity_id, item_id, run_id }: types.Origin): Promise<boolean> {
    if (!item_id) return false;
    const item = { domain: domainOf(entity_id), item_id };
    const traces = await this.send<{ run_id: string }[]>("trace/list", item);
    return traces.some((trace) => trace.run_id === run_id);
  }

  /** Put the error of a command into the user's language. */
  async explain(caught: unknown): Promise<string> {
    const error = caught as types.CommandError;
    // An error without a message is the connection's own.
    if (!error.message) return this.locale.t("lost");
    if (error.translation_domain !== "run_once" || !error.translation_key) return error.message;
    const text = await this.texts("exceptions");
    return (
      text(`${error.translation_key}.message`, error.translation_placeholders) || error.message
    );
  }

  private callAction(service: string, service_data: object): Promise<void> {
    return this.send("call_service", { domain: "run_once", service, service_data });
  }

  private send<T>(type: string, data: object): Promise<T> {
    return this.hass.connection.sendMessagePromise({ type, ...data });
  }
}
