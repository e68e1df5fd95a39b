triggers:
  webhook:
    name: Webhook with an answer
    description: Takes events at /api/run_once/webhook/ followed by the webhook ID, and tells the sender what became of the claim.
    fields:
      webhook_id:
        name: Webhook ID
        description: The end of the address. Whoever knows it can send events, so make it long and random.
      local_only:
        name: Local senders only
        description: Refuses requests from outside the local network.
      key_from_body:
        name: Key from the body
        description: Without an Idempotency-Key header, the key is the body's id, with its channel if it has one.
