blueprint:
  name: "Run Once: reach a state"
  description: >-
    Sends a command and waits for an entity's state. The command is sent again only
    if the entity's state has not changed, so a door that someone has reopened stays
    open. A newer command for the same entity ends the retries.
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
      description: Checked before the command, and again before each retry.
      default: []
      selector:
        condition:
    actions:
      name: Command
      description: One action, such as closing the cover.
      selector:
        action:
    entity:
      name: Entity to watch
      selector:
        entity:
    states:
      name: Accepted states
      description: As Settings > Tools > States shows them, such as `closed`, `locked` or `off`.
      selector:
        text:
          multiple: true
    verify_timeout:
      name: Wait for
      description: Choose a time longer than the entity ever needs to reach the state.
      default: { seconds: 30 }
      selector:
        duration:

    recovery:
      name: Failures and retries
      icon: mdi:replay
      collapsed: true
      input:
        retries:
          name: Retries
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
          description: No command is sent later than this after the trigger.
          default: { minutes: 2 }
          selector:
            duration:

mode: parallel
max: 10000
variables:
  accepted_states: !input states
triggers: !input triggers
conditions: !input conditions
actions:
  - alias: Claim
    action: run_once.claim
    data:
      key:
        - !input entity
        - "{{ [accepted_states] | flatten | reject('none') | select('search', '[^ ]') | join(', ') }}"
      # The same command is refused only while this one is under way.
      ttl: 0
      subject: !input entity
      verify_timeout: !input verify_timeout
      retries: !input retries
      retry_delay: !input retry_delay
      give_up_after: !input give_up_after
    response_variable: operation
  - alias: Go on only if claimed
    condition: template
    value_template: "{{ operation.claimed }}"
  # Not `sequence`: an `if` inside one leaves the trace's timeline blank.
  - alias: Act
    if: []
    then: !input actions
  - alias: Verify
    action: run_once.verify_state
    data:
      entity_id: !input entity
      states: !input states
    response_variable: verification
