blueprint:
  name: "Run Once: relay a webhook"
  description: >-
    Forwards each event that is posted to `/api/run_once/webhook/` and the webhook
    ID, once and unchanged. The sender hears whether it was accepted, and what
    cannot be delivered is kept as a dead letter.
  domain: automation
  homeassistant:
    min_version: 2026.10.0
  input:
    webhook_id:
      name: Webhook ID
      description: Whoever knows it can send events, so make it long and random.
      selector:
        text:
    url:
      name: Forward to
      description: The URL of the destination.
      selector:
        text:
          type: url
    safe_to_repeat:
      name: The destination honours Idempotency-Key
      description: Every HTTP and network error is then retried, a timeout too.
      default: false
      selector:
        boolean:

    sender:
      name: Sender
      icon: mdi:import
      collapsed: true
      input:
        local_only:
          name: Local senders only
          description: Switch it off for a service on the internet.
          default: true
          selector:
            boolean:
        key:
          name: Key
          description: >-
            What makes two events the same, such as `{{ trigger.json.number }}`. If
            empty, the Idempotency-Key header, or else the body's `id` with its
            `channel`.
          default: ""
          selector:
            template:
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
          description: Names and values to add. The sender's own are not forwarded.
          default: {}
          selector:
            object:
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
          description: Only failures that are safe to try again are retried.
          default: 3
          selector:
            number: { min: 0, max: 10000, mode: box }
        retry_delay:
          name: Retry delay
          default: { seconds: 1 }
          selector:
            duration:
        give_up_after:
          name: Give up after
          description: Nothing starts by itself later than this after the event.
          default: { minutes: 2 }
          selector:
            duration:
              enable_day: true
        breaker:
          name: Breaker
          description: Automations that name the same breaker stop together in an outage.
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
triggers:
  - trigger: run_once.webhook
    options:
      webhook_id: !input webhook_id
      local_only: !input local_only
      key_from_body: true
conditions: !input conditions
actions:
  - alias: Claim
    action: run_once.claim
    data:
      key: !input key
      # The body itself could be too large for a template, and would be recorded.
      payload: "{{ trigger.digest }}"
      ttl: !input ttl
      retries: !input retries
      retry_delay: !input retry_delay
      safe_to_repeat: !input safe_to_repeat
      give_up_after: !input give_up_after
      breaker: !input breaker
      hold: !input hold
    response_variable: operation
    # A template that raises would end the run before Run Once heard of the event.
    continue_on_error: true
  - alias: Report a claim that raised an error
    if: "{{ operation is not defined }}"
    then:
      - action: run_once.fail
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
  - alias: Record
    action: run_once.complete
