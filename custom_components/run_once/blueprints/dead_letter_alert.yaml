blueprint:
  name: "Run Once: dead letter alert"
  description: >-
    Tells you when something did not happen, with Replay and Discard buttons on your
    phone. Urgent trouble is told at once. An outage gives one alert, and then one
    summary in its place. Choose a phone or add an action. Run actions sends a test.
  domain: automation
  homeassistant:
    min_version: 2026.10.0
  input:
    phones:
      name: Phones
      description: The buttons work only for administrators.
      default: []
      selector:
        device:
          multiple: true
          filter:
            integration: mobile_app
    actions:
      name: Other actions
      description: >-
        They can use `trigger.title`, `trigger.message`, `trigger.count` and
        `trigger.letters`.
      default: []
      selector:
        action:

    pacing:
      name: Which letters, and when
      icon: mdi:timer-sand
      collapsed: true
      input:
        scopes:
          name: Only for
          description: Leave it empty to hear of all automations and scripts. In YAML it also takes names and scopes.
          default: []
          selector:
            entity:
              multiple: true
              filter:
                domain: [automation, script]
        gather:
          name: Gather for
          description: How long the first letter waits for others. An urgent letter does not wait.
          default: { seconds: 30 }
          selector:
            duration:
        quiet:
          name: An outage ends after
          description: >-
            The time without a new letter after which the summary is sent. At least
            5 minutes.
          default: { minutes: 15 }
          selector:
            duration:

mode: parallel
max: 10000
triggers:
  - trigger: run_once.dead_letters
    options:
      scopes: !input scopes
      gather: !input gather
      quiet: !input quiet
      tells:
        phones: !input phones
        actions: !input actions
actions:
  - alias: Notify the phones
    action: run_once.send_alert
    data:
      phones: !input phones
    # A run by hand has no alert of its own, and gets the test alert.
    response_variable: trigger
    continue_on_error: true
  - alias: Claim, so that the other actions outlast an outage too
    action: run_once.claim
    data:
      # Not the alert's own key, which a claim among those actions would use.
      key: "{{ ['other actions', trigger.key[0]] }}"
      give_up_after: { days: 1 }
    response_variable: operation
    # A claim fails if Run Once cannot follow runs, and somebody must hear of that too.
    continue_on_error: true
  - alias: Go on unless the claim has said no
    condition: template
    value_template: "{{ operation is undefined or operation.claimed }}"
  - alias: Note that the alert has gone out
    action: run_once.checkpoint
    data:
      name: alerted
    continue_on_error: true
  - alias: Other actions
    sequence: !input actions
