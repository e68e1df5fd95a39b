triggers:
  webhook:
    name: Webhook with an answer
    description: Takes events from another service, and tells it whether each was accepted. After saving, copy the address from Run Once > Webhooks.
    fields:
      webhook_id:
        name: Webhook ID
        description: The end of the address. If empty, a random one is generated.
      local_only:
        name: Local senders only
        description: Refuses requests from outside the local network.
      secret:
        name: Secret
        description: The sender's signing secret. With it, a request that is not signed is refused.
      secret_header:
        name: Header with the secret
        description: The header or query parameter that holds the secret, or an HMAC of the body. Leave it empty for GitHub, Stripe, Shopify, WooCommerce, Slack, Standard Webhooks and the other known senders.
      key_from_body:
        name: Key from the body
        description: Uses an id in the body of an unknown sender's event to find duplicates. Switch it off if the id names a thing, such as a button, that can send the same event again.
exceptions:
  webhook_needs_id:
    message: A webhook ID is generated only for an automation's own triggers. Give this trigger a webhook_id.
