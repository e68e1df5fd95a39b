/** The texts of the webhooks, in English. */
export const webhooks = {
  "webhooks.none": "No webhooks",
  "webhooks.none.hint":
    "A webhook is an address at which another service tells your home that something happened. Give an automation the trigger “Webhook with an answer”, and its address will be here.",
  "webhooks.secret":
    "Paste an address into the service that should start the automation. Keep it private: whoever knows it can send to it.",
  "webhook.off": "Switched off",
  "webhook.invalid": "Not working: the automation has a mistake",
  "webhook.forwards": "Forwards to {to}",
  "webhook.local": "From your own network only",
  "webhook.anywhere": "From anywhere",
  "webhook.signed": "The sender needs the secret",
  "webhook.unsigned": "No secret is needed",
  "webhook.no_url":
    "This is the address in your browser, and the sender may not reach it. Set the right one under Settings > System > Network.",
  "webhook.no_cloud": "Or sign in to Home Assistant Cloud, which can give this webhook an address.",
  "webhook.cloud": "Address through Home Assistant Cloud",
  "webhook.cloud.create": "Get an address from Home Assistant Cloud",
  "webhook.quiet": "No event has come since Home Assistant started.",
  "webhook.taken": "Last event: {time}.",
  "webhook.refused": "Last turned away: {time}.",
  "webhook.refusal.unknown":
    "It came from outside your network. To allow that, switch off “Local senders only” in the automation.",
  "webhook.refusal.unsigned":
    "It came without the secret. Enter the secret in the sending service. If it is there already, fill in “Header with the secret” in the automation.",
  "webhook.refusal.wrong_signature":
    "Its secret did not match. Enter the same secret in the automation and in the sending service.",
  "webhook.refusal.stale_signature":
    "It was signed too long ago. Check the clocks of Home Assistant and of the sender.",
  "webhook.refusal.bad_body": "Its content could not be read. The sender was told why.",
  "webhook.refusal.too_large": "It was larger than 1 MB.",
  "webhook.refusal.too_slow": "It took too long to arrive.",
  address: "Address",
  copy: "Copy",
  copied: "Copied",
} as const;
