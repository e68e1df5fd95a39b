/** The texts of the webhooks, in English. */
export const webhooks = {
  "webhooks.none": "No webhooks",
  "webhooks.none.hint":
    "Give an automation the Run Once webhook trigger, or use the relay blueprint. Its address will then be here.",
  "webhooks.secret": "Give an address only to its sender. Whoever knows it can send to it.",
  "webhook.off": "Switched off",
  "webhook.local": "From your own network only",
  "webhook.anywhere": "From anywhere",
  "webhook.signed": "Needs a signature",
  "webhook.no_url":
    "Home Assistant knows no address for such a sender, so this is the one in your browser. Set one under Settings, System, Network.",
  address: "Address",
  copy: "Copy",
  copied: "Copied",
} as const;
