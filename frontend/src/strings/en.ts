import { alertOffer } from "./en/alert-offer";
import { automations } from "./en/automations";
import { breakers } from "./en/breakers";
import { findings } from "./en/findings";
import { frame } from "./en/frame";
import { history } from "./en/history";
import { house } from "./en/house";
import { letters } from "./en/letters";
import { preview } from "./en/preview";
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
  ...house,
  ...letters,
  ...preview,
  ...settings,
  ...waiting,
  ...webhooks,
} as const;
