import { alertOffer } from "./en/alert-offer";
import { automations } from "./en/automations";
import { breakers } from "./en/breakers";
import { findings } from "./en/findings";
import { frame } from "./en/frame";
import { history } from "./en/history";
import { letters } from "./en/letters";
import { settings } from "./en/settings";
import { waiting } from "./en/waiting";
import { webhooks } from "./en/webhooks";

/** The texts in English. A pair is the singular and the plural. */
export const en = {
  ...alertOffer,
  ...automations,
  ...breakers,
  ...findings,
  ...frame,
  ...history,
  ...letters,
  ...settings,
  ...waiting,
  ...webhooks,
} as const;
