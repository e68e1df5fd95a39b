import { alertOffer } from "./es/alert-offer";
import { automations } from "./es/automations";
import { breakers } from "./es/breakers";
import { findings } from "./es/findings";
import { frame } from "./es/frame";
import { history } from "./es/history";
import { letters } from "./es/letters";
import { settings } from "./es/settings";
import { waiting } from "./es/waiting";
import { webhooks } from "./es/webhooks";
import { translation } from "./types";

/** The texts in Spanish. */
export const es = translation({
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
});
