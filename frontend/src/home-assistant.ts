/** The parts of Home Assistant's frontend that the panel and the card rely on. */

import type { Connection } from "home-assistant-js-websocket";

export type Localize = (key: string, values?: Record<string, string>) => string;

export interface HomeAssistant {
  connection: Connection;
  user?: { id: string; is_admin: boolean };
  config: { time_zone: string };
  locale: { language: string; time_format: string; time_zone: string };
  callApi(method: string, path: string, body?: object): Promise<unknown>;
  states: Record<string, object | undefined>;
  formatEntityState(entity: object, state: string): string;
  loadBackendTranslation(category: string, integration?: string): Promise<Localize>;
}

/** Whether texts, times or rights have changed. `hass` itself changes with every state. */
export function userChanged(before: HomeAssistant | undefined, now: HomeAssistant): boolean {
  return before?.locale !== now.locale || before.config !== now.config || before.user !== now.user;
}

/** Register an element once. A page that stays open through an update loads us twice. */
export function define(name: string, element: CustomElementConstructor): void {
  if (!customElements.get(name)) customElements.define(name, element);
}
