/** The texts of the offer to make an alert, in English. */
export const alertOffer = {
  "offer.title": "No phone is told when something fails",
  "offer.text": "Choose a phone, and it hears when an automation cannot finish.",
  "offer.phone": "Phone",
  "offer.make": "Alert this phone",
  "offer.alias": "Run Once alert",
  "offer.made": "The alert is set up, and a test is on its way to {name}.",
  "offer.edit": "Edit the alert",
  "offer.off": "Your alert “{name}” is switched off.",
  "offer.switch_on": "Switch it on",
  "offer.no_phone":
    "Sign in to the Home Assistant app on your phone, and come back here. For an email or another kind of message, use the blueprint “Run Once: dead letter alert”.",
  "offer.blueprints": "Open the blueprints",
  "offer.yaml":
    "Home Assistant's editor cannot save automations in this home. Add this to your automations in YAML, and reload them:",
} as const;
