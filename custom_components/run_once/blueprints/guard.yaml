blueprint:
  name: "Run Once: guard"
  description: >-
    Runs your actions once for each event, however often the event arrives.
    Failures are retried when that is safe, and otherwise kept as dead letters.
  domain: automation
  homeassistant:
    min_version: 2026.10.0
  input:
    triggers:
      name: When
      selector:
        trigger:
    conditions:
      name: And if
      description: Checked before the claim, and again before each retry.
      default: []
      selector:
        condition:
    key:
      name: Key
      description: >-
        What makes two events the same, such as `{{ trigger.json.id }}`. Leave it
        empty if you set a period, or for a time, sun, calendar, event entity,
        Frigate, Telegram, feed or mail trigger.
      default: ""
      selector:
        template:
    actions:
      name: Then do, once
      selector:
        action:

    verification:
      name: Verification
      description: >-
        A check that the effect is really there. With one, a timeout or a crash is
        settled without you, and the actions are repeated only if it is missing.
      icon: mdi:magnify
      collapsed: true
      input:
        verify_actions:
          name: Look up
          description: >-
            Actions that fetch what the check reads, into a response variable.
            They must change nothing, and are used only with a check.
          default: []
          selector:
            action:
        verify:
          name: It happened if
          description: This answers for all the actions, so check each effect.
          default: []
          selector:
            condition:
        verify_timeout:
          name: Keep looking for
          description: How long an effect may take to show. Until then it does not count as missing.
          default: { seconds: 30 }
          selector:
            duration:
        on_success:
          name: After success
          description: Runs once the operation is recorded as done. It is not retried.
          default: []
          selector:
            action:

    memory:
      name: Remembering keys
      icon: mdi:key-variant
      collapsed: true
      input:
        ttl:
          name: Remember for
          description: If empty, 24 hours or what suits the trigger.
          default:
          selector:
            duration:
              enable_day: true
        period:
          name: Once per
          description: Remembers the key until this local period ends instead.
          default: ""
          selector:
            select:
              mode: dropdown
              options:
                - { value: hour, label: Hour }
                - { value: day, label: Day }
                - { value: week, label: Week }
                - { value: month, label: Month }
        scope:
          name: Scope
          description: Automations that name the same scope share their keys.
          default: ""
          selector:
            text:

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
        safe_to_repeat:
          name: Safe to repeat
          description: Switch on only if acting twice does no harm. A timeout is then retried too.
          default: false
          selector:
            boolean:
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
            While the breaker is open or paused, events wait until they are given
            up, instead of becoming dead letters at once.
          default: false
          selector:
            boolean:

    overlap:
      name: Events that overlap
      icon: mdi:call-merge
      collapsed: true
      input:
        mode:
          name: Mode
          description: >-
            With "Skip", Home Assistant drops an event that comes during a run
            before Run Once sees it, so it leaves no dead letter. Time in the queue
            counts towards "Give up after".
          default: parallel
          selector:
            select:
              options:
                - { value: parallel, label: Run side by side }
                - { value: queued, label: Run one after another }
                - { value: single, label: Skip while one runs }
        subject:
          name: Subject
          description: A newer event for the same subject ends the retries of an older one.
          default: ""
          selector:
            text:

mode: !input mode
max: 10000
triggers: !input triggers
conditions: !input conditions
actions:
  - alias: Claim
    action: run_once.claim
    data:
      key: !input key
      scope: !input scope
      ttl: !input ttl
      period: !input period
      retries: !input retries
      retry_delay: !input retry_delay
      safe_to_repeat: !input safe_to_repeat
      verify_timeout: !input verify_timeout
      give_up_after: !input give_up_after
      breaker: !input breaker
      hold: !input hold
      subject: !input subject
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
  - alias: Look for an earlier attempt
    if: "{{ operation.verify_first }}"
    then: &verify
      - alias: Look until it is found or the time is up
        repeat:
          sequence:
            # Not `sequence`: an `if` after one leaves the trace's timeline blank.
            - alias: Look up
              continue_on_error: true
              if: []
              then: !input verify_actions
            - alias: Check
              if: !input verify
              then:
                - alias: Found
                  action: run_once.verify
                  data: { found: true }
                  response_variable: verification
              else:
                - alias: Not found
                  action: run_once.verify
                  data: { found: false }
                  response_variable: verification
          until: "{{ verification.next != 'look' }}"
  - alias: Act
    if: "{{ not operation.verify_first or verification.next == 'act' }}"
    then: !input actions
  - alias: Verify
    if: "{{ operation.verifies and (not operation.verify_first or verification.next == 'act') }}"
    then: *verify
  - alias: Record
    action: run_once.complete
    response_variable: record
  - alias: After success
    if: "{{ record.recorded }}"
    then: !input on_success
