// The entry point: registers the card and offers it to the card picker.

import { RunOnceCard } from "./card.js";
import { localeOf } from "./locale.js";

// Home Assistant replaces the element registry as it starts, and loses what came before.
customElements.whenDefined("home-assistant").then(() => {
  // After an update, a page that is still open loads the new files too.
  if (customElements.get("run-once-card")) return;
  customElements.define("run-once-card", RunOnceCard);
  (window.customCards ??= []).push({
    type: "run-once-card",
    name: "Run Once",
    preview: true,
    // The user's language is not known yet.
    get description() {
      return localeOf(document.querySelector("home-assistant").hass).t("description");
    },
  });
});
