import { alertOffer } from "./es/alert-offer";
import { automations } from "./es/automations";
import { breakers } from "./es/breakers";
import { findings } from "./es/findings";
import { frame } from "./es/frame";
import { history } from "./es/history";
import { house } from "./es/house";
import { letters } from "./es/letters";
import { preview } from "./es/preview";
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
  ...house,
  ...letters,
  ...preview,
  ...settings,
  ...waiting,
  ...webhooks,
});
