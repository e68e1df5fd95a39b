blueprint:
  name: "Run Once: relay a webhook"
  description: >-
    Forwards each event that a service posts, once and unchanged. The sender hears
    whether it was accepted, and what cannot be delivered is kept as a dead letter.
    After saving, copy the address for the sender from
    [Run Once > Webhooks](/run-once/webhooks).
  domain: automation
  homeassistant:
    min_version: 2026.10.0
  input:
    url:
      name: Forward to
      description: The address of the destination, with its `https://` or `http://`.
      selector:
        text:
          type: url
    safe_to_repeat:
      name: Safe to repeat
      description: >-
        Switch it on only if the destination ignores a second request with the same
        Idempotency-Key header. Every HTTP and network error is then retried, a
        timeout too.
      default: false
      selector:
        boolean:

    sender:
      name: Sender
      icon: mdi:import
      input:
        local_only:
          name: Local senders only
          description: Switch it off for a service on the internet.
          default: true
          selector:
            boolean:
        secret:
          name: Secret
          description: >-
            The sender's signing secret. With it, a request that is not signed is
            refused.
          default: ""
          selector:
            text:
              type: password
              autocomplete: new-password
        secret_header:
          name: Header with the secret
          description: >-
            The header or query parameter that holds the secret, or an HMAC of the
            body. Leave it empty for GitHub, Stripe, Shopify, WooCommerce, Slack,
            Standard Webhooks and the other known senders.
          default: ""
          selector:
            text:
        webhook_id:
          name: Webhook ID
          description: The end of the address. If empty, a random one is generated.
          default: ""
          selector:
            text:
              prefix: /api/run_once/webhook/

    events:
      name: Events
      icon: mdi:filter-outline
      collapsed: true
      input:
        key:
          name: Key
          description: >-
            What makes two events the same, such as `{{ trigger.json.number }}`. If
            empty, the id that the sender gives the event. An event with no id is
            always forwarded.
          default: ""
          selector:
            template:
        key_from_body:
          name: Key from the body
          description: >-
            Switch it off if the `id` in the body names a thing, such as a button, that
            can send the same event again.
          default: true
          selector:
            boolean:
        ttl:
          name: Remember keys for
          default: { hours: 24 }
          selector:
            duration:
              enable_day: true
        conditions:
          name: Forward only if
          default: []
          selector:
            condition:

    destination:
      name: Destination
      icon: mdi:export
      collapsed: true
      input:
        headers:
          name: Headers
          description: >-
            Headers to add. Of the sender's own, only those that say what the event is
            are forwarded.
          default: []
          selector:
            object:
              multiple: true
              label_field: name
              fields:
                name: { label: Name, required: true, selector: { text: {} } }
                value: { label: Value, selector: { text: {} } }
        timeout:
          name: Timeout
          default: { seconds: 10 }
          selector:
            duration:

    recovery:
      name: Failures and retries
      icon: mdi:replay
      collapsed: true
      input:
        retries:
          name: Retries
          description: >-
            Leave it empty to keep trying until it is time to give up. Only failures
            that are safe to try again are retried.
          # With null, the form would show no field.
          default: ""
          selector:
            number: { min: 0, max: 10000, mode: box }
        retry_delay:
          name: Retry delay
          default: { seconds: 1 }
          selector:
            duration:
        give_up_after:
          name: Give up after
          description: No retry starts later than this after the event.
          default: { hours: 24 }
          selector:
            duration:
              enable_day: true
        breaker:
          name: Breaker
          description: >-
            Automations that name the same breaker stop together in an outage. If
            empty, this relay has one of its own.
          default: ""
          selector:
            text:
        hold:
          name: Hold during an outage
          description: >-
            While the breaker is open or paused, events are accepted and wait until
            they are given up, instead of being answered with 503.
          default: false
          selector:
            boolean:

mode: parallel
max: 10000
variables:
  breaker: !input breaker
triggers:
  - trigger: run_once.webhook
    options:
      webhook_id: !input webhook_id
      local_only: !input local_only
      secret: !input secret
      secret_header: !input secret_header
      key_from_body: !input key_from_body
      forward_to: !input url
      forward_headers: !input headers
conditions: !input conditions
actions:
  - alias: Claim
    action: run_once.claim
    data:
      key: !input key
      ttl: !input ttl
      retries: !input retries
      retry_delay: !input retry_delay
      safe_to_repeat: !input safe_to_repeat
      give_up_after: !input give_up_after
      breaker: "{{ breaker or true }}"
      hold: !input hold
    response_variable: operation
  - alias: Go on only if claimed
    condition: template
    value_template: "{{ operation.claimed }}"
  - alias: Act
    action: run_once.request
    data:
      url: !input url
      headers: !input headers
      timeout: !input timeout
      forward: true
