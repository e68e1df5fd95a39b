blueprint:
  name: "Run Once: guard"
  description: >-
    Runs your actions once for each event, however often the event arrives.
    Failures are retried when that is safe, and otherwise kept as dead letters.
    To protect an automation that you already have, give it the label Run Once.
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
      description: Checked first, and again before a retry if nothing has happened yet.
      default: []
      selector:
        condition:
    key:
      name: Key
      description: >-
        What makes two events the same, such as `{{ trigger.json.id }}`. Leave it
        empty to let Run Once recognise duplicates from the trigger.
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
        A check that the work really happened. After a timeout or a crash, the
        actions are then repeated only if the check finds nothing.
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
          description: >-
            Test an entity or the look-up's response, as in
            `{{ invoice.status == 200 }}`. It stands for all the actions, so check
            the result of each.
          default: []
          selector:
            condition:
        verify_timeout:
          name: Wait for the result
          description: How long the check may take to become true.
          default: { seconds: 30 }
          selector:
            duration:
        on_success:
          name: After success
          description: Runs after the work is recorded as done. It is not retried.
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
          description: If empty, 24 hours or what suits the trigger. With a period, the period decides.
          default:
          selector:
            duration:
              enable_day: true
        cooldown:
          name: Cooldown
          description: At most one run in this time. Other events are ignored.
          default:
          selector:
            duration:
              enable_day: true
        period:
          name: Once per
          description: Acts once in each hour, day, week or month. With a key, once for each key.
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
          description: >-
            The most attempts after the first. If empty, 3 quick ones, and then
            slower ones until it is time to give up. Only what is safe is retried.
          # With null, the form would show no field.
          default: ""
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
        fallback:
          name: If it fails, start
          description: A script that starts once when Run Once gives up, or as soon as something urgent has failed.
          default:
          selector:
            entity:
              filter:
                domain: script
        give_up_after:
          name: Give up after
          description: >-
            No retry starts later than this after its call was due. If empty,
            each call has a limit of its own, from 10 seconds to 24 hours.
          default:
          selector:
            duration:
              enable_day: true
        breaker:
          name: Breaker
          description: >-
            Name one to stop calls during an outage. Automations that name the same
            breaker stop together.
          default: ""
          selector:
            text:
        hold:
          name: Hold during an outage
          description: >-
            While the breaker is open or paused, new events wait and are not made
            dead letters at once.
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
            before Run Once sees it, so it leaves no dead letter. "One after another"
            keeps the order through retries and restarts.
          default: parallel
          selector:
            select:
              options:
                - { value: parallel, label: Run side by side }
                - { value: queued, label: Run one after another }
                - { value: restart, label: Replace the one that runs }
                - { value: single, label: Skip while one runs }
        min_interval:
          name: Time between starts
          description: The least time between two starts. Events wait for their turn, in order.
          default:
          selector:
            duration:
        subject:
          name: Subject
          description: >-
            What the work is about, such as a door. A newer event for the same subject
            ends the retries of an older one.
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
      cooldown: !input cooldown
      period: !input period
      retries: !input retries
      retry_delay: !input retry_delay
      safe_to_repeat: !input safe_to_repeat
      verify_timeout: !input verify_timeout
      give_up_after: !input give_up_after
      fallback: !input fallback
      breaker: !input breaker
      hold: !input hold
      subject: !input subject
      min_interval: !input min_interval
      in_order: "{{ this.attributes.mode == 'queued' }}"
    response_variable: operation
  - alias: Go on only if claimed
    condition: template
    value_template: "{{ operation.claimed }}"
  # Not `sequence`: an `if` after one leaves the trace's timeline blank.
  - alias: Act
    if: []
    then: !input actions
  - alias: Verify, until it is found or the time is up
    repeat:
      sequence:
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
  - alias: Record
    action: run_once.complete
    response_variable: record
  - alias: After success
    if: "{{ record.recorded }}"
    then: !input on_success
