claim:
  fields:
    key:
      example: "{{ trigger.json.id }}"
      # A text box would be swapped for this one at the braces, and lose the focus.
      selector: &template
        template:
    scope: &scope
      example: invoices
      selector: &text
        text:
    ttl:
      selector: &long_duration
        duration:
          enable_day: true
    period: &period
      selector:
        select:
          translation_key: period
          mode: dropdown
          options: [hour, day, week, month]
    cooldown:
      selector: *long_duration
    identity:
      collapsed: true
      fields:
        file:
          example: /media/inbox/invoice.pdf
          selector: *template
        payload:
          selector: &object
            object:
        extend_ttl: &flag
          selector:
            boolean:
        lease: &duration
          selector:
            duration:
    recovery:
      collapsed: true
      fields:
        # The editor writes a default into the step, where it would limit the retries.
        retries:
          selector:
            number: { min: 0, max: 10000, mode: box }
        retry_delay: *duration
        backoff:
          selector:
            number: { min: 1, max: 100, step: any, mode: box }
        safe_to_repeat: *flag
        verifies: *flag
        verify_timeout: *duration
        give_up_after:
          selector: *long_duration
        subject:
          example: cover.garage
          selector: *text
        always_finish: *flag
        fallback: &fallback
          selector:
            entity:
              filter:
                domain: script
    outages:
      collapsed: true
      fields:
        breaker: &breaker
          example: billing
          selector: *text
        hold: *flag
        outlast: *flag
        max_parallel:
          selector:
            number: { min: 1, max: 100, mode: box }
    timing:
      collapsed: true
      fields:
        in_order: *flag
        min_interval: *duration

protect:
  target:
    entity:
      domain: [automation, script]
  fields:
    cooldown:
      selector: *long_duration
    duplicates:
      collapsed: true
      fields:
        key:
          selector: *template
        period: *period
        ttl:
          selector: *long_duration
        window:
          selector:
            duration:
              enable_millisecond: true
        ignore_dropouts: *flag
    recovery:
      collapsed: true
      fields:
        retries:
          selector:
            number: { min: 0, max: 10000, mode: box }
        give_up_after:
          selector: *long_duration
        verify_timeout: *duration
        safe_to_repeat: *flag
        fallback: *fallback
        breaker: *breaker
    timing:
      collapsed: true
      fields:
        in_order: *flag
        min_interval: *duration
        catch_up: *duration
        expect_every: *duration

complete:
  fields:
    result:
      selector: *object
    token: &token
      selector: *template

fail:
  fields:
    error:
      selector: *text
    in_doubt: *flag
    retry: *flag
    token: *token

release:
  fields:
    token: *token

extend:
  fields:
    token: *token
    lease: *duration

checkpoint:
  fields:
    name: &name
      required: true
      example: opened
      selector: *text

sleep:
  fields:
    name: *name
    duration:
      required: true
      selector: *long_duration
    clean_up:
      selector:
        boolean:

verify:
  fields:
    found:
      required: true
      selector:
        boolean:

verify_state:
  fields:
    entity_id:
      required: true
      selector:
        entity:
    states:
      required: true
      example: closed
      selector:
        text:
          multiple: true

request:
  fields:
    url:
      required: true
      example: https://example.com/orders
      selector: *template
    # The form would write a default into each step, also into a look-up.
    method:
      selector:
        select:
          mode: dropdown
          options: [GET, HEAD, POST, PUT, PATCH, DELETE]
    json:
      selector: *object
    more:
      collapsed: true
      fields:
        body:
          selector: *template
        forward: *flag
        query:
          selector: *object
        headers:
          selector: *object
        timeout: *duration
        verify_ssl:
          default: true
          selector:
            boolean:

lookup: &one_key
  fields:
    key:
      example: invoice-17
      selector: *template
    scope: *scope
    file:
      example: /media/inbox/invoice.pdf
      selector: *template

forget: *one_key

stats: &one_scope
  fields:
    scope: *scope

purge: *one_scope

list_dead_letters:
  fields:
    scope: *scope
    reason: &reason
      selector:
        select:
          translation_key: reason
          mode: dropdown
          options: [failed, in_doubt, expired, rejected, bad_key, conflict, undeliverable]
    since: &time
      selector:
        datetime:
    until: *time
    limit: &limit
      default: 100
      selector:
        number: { min: 1, max: 1000, mode: box }
    offset: &offset
      default: 0
      selector:
        number: { min: 0, mode: box }
    format:
      default: json
      selector:
        select:
          translation_key: format
          options: [json, log]

history:
  fields:
    scope: *scope
    outcome:
      selector:
        select:
          translation_key: outcome
          mode: dropdown
          options:
            [done, running, waiting, failed, in_doubt, expired, rejected, bad_key, conflict, undeliverable,
             cancelled, discarded, resolved, replaced, switched_off, timed_out, released, moved]
    search:
      selector:
        text:
    duplicates:
      selector:
        boolean:
    since: *time
    until: *time
    limit: *limit
    offset: *offset

replay:
  fields:
    id: &id
      selector: *text
    scope: *scope
    reason: *reason
    since: *time
    until: *time
    all: *flag
    force: *flag

discard:
  fields: &selection
    id: *id
    scope: *scope
    reason: *reason
    since: *time
    until: *time
    all: *flag

resolve:
  fields:
    <<: *selection
    resume: *flag

cancel:
  target:
    entity:
      domain: [automation, script]
  fields:
    id: *id

breaker_status:
  fields:
    breaker: *breaker

record_success: &one_breaker
  fields:
    breaker:
      required: true
      example: billing
      selector: *text

record_failure: *one_breaker

reset_breaker: *one_breaker

diagnose:
  fields:
    entity_id:
      selector:
        entity:
          filter:
            domain: automation

import_items:
  fields:
    items:
      required: true
      example: response.content.orders
      selector:
        text:
    id_field:
      default: id
      selector:
        text:
    scope:
      selector:
        text:
    ttl:
      selector:
        duration:
          enable_day: true
    breaker:
      selector:
        text:
    give_up_after:
      selector:
        duration:
          enable_day: true
    max_parallel:
      default: 4
      selector:
        number: { min: 1, max: 100, mode: box }
    safe_to_repeat:
      selector:
        boolean:

debounce:
  fields:
    window:
      default: { seconds: 3 }
      selector:
        duration:
          enable_millisecond: true
    extend: *flag
    ignore:
      example: "[linkquality, last_seen]"
      selector:
        text:
          multiple: true

send_alert:
  fields:
    phones:
      selector:
        device:
          multiple: true
          filter:
            integration: mobile_app
