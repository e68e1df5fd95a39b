blueprint:
  name: "Run Once: timed run"
  description: >-
    Starts something once in a period, and stops it after a time. The stop always
    follows the start: also after a restart, a crash or a failed start, and when this
    automation is switched off.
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
      description: Checked before the start, never before the stop.
      default: []
      selector:
        condition:
    period:
      name: At most once per
      default: day
      selector:
        select:
          mode: dropdown
          options:
            - { value: hour, label: Hour }
            - { value: day, label: Day }
            - { value: week, label: Week }
            - { value: month, label: Month }
    start:
      name: Start
      description: Such as opening a valve. It is never repeated.
      selector:
        action:
    duration:
      name: Run for
      selector:
        duration:
    stop:
      name: Stop
      description: >-
        Such as closing the valve. It is tried until it works, so it must be safe
        to repeat: close or turn off, never toggle.
      selector:
        action:

mode: parallel
max: 10000
triggers: !input triggers
conditions: !input conditions
actions:
  - alias: Claim
    action: run_once.claim
    data:
      period: !input period
      always_finish: true
    response_variable: operation
  - alias: Go on only if claimed
    condition: template
    value_template: "{{ operation.claimed }}"
  # Not `sequence`: an `if` after one leaves the trace's timeline blank.
  - alias: Start
    if: []
    then: !input start
  - alias: Wait
    action: run_once.sleep
    data:
      name: running
      duration: !input duration
      clean_up: true
  - alias: Stop
    if: []
    then: !input stop
