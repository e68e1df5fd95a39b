common:
  alert_one: "Run Once: something went wrong"
  alert_many: "Run Once: {count} things went wrong"
  alert_urgent: "Urgent: {name}"
  alert_more: "Other automations with trouble: {count}"
  alert_not_done: Could not {deed}.
  alert_in_doubt: May have failed to {deed}.
  alert_unfinished: It could not finish.
  alert_missed: Did not run at {time}.
  alert_still_trying: Still trying.
  alert_and_more: "{names} and {count} more"
  alert_deed_arm: arm {devices}
  alert_deed_close: close {devices}
  alert_deed_disarm: disarm {devices}
  alert_deed_lock: lock {devices}
  alert_deed_open: open {devices}
  alert_deed_operate: control {devices}
  alert_deed_send_to: send a message to {devices}
  alert_deed_start: start {devices}
  alert_deed_turn_off: turn off {devices}
  alert_deed_turn_on: turn on {devices}
  alert_deed_unlock: unlock {devices}
  alert_unstored: Run Once cannot use its database, so see to this yourself.
  alert_see: See it in Run Once
  alert_test_title: "Run Once: a test"
  alert_test_message: Your alert works. You will hear here when an automation cannot finish.
  alert_tells_nobody: This alert would tell nobody. Choose a phone, or add an action under Other actions
  alert_replay: Replay
  alert_discard: Discard
  alert_reply: Run Once
  alert_replay_count: "Being replayed: {count}."
  alert_discard_count: "Discarded: {count}."
  alert_admins_only: Only an administrator can replay or discard dead letters. Nothing was changed.
  alert_nothing_left: These dead letters are already closed.
  alert_store_down: The database is down. See Repairs, then press again.
  alert_left_breaker: "Not replayed, because the breaker is open or paused: {count}. Reset or resume it, then press again."
  alert_left_done_since: "Not replayed, because the key has been done since: {count}. Decide in Home Assistant."
  alert_left_in_doubt: "Not replayed, because it may have taken effect: {count}. Check for yourself, then resolve or force it in Home Assistant."
  alert_left_in_progress: "Being tried right now: {count}."
  alert_left_not_replayable: "Not replayed, because the event was not saved: {count}. Send it again."
  alert_left_pair: "Not replayed, because later steps would be repeated too: {count}. You can force it in Home Assistant."
  alert_left_touched: "Not replayed, because a device has been changed or has got another command since: {count}. You can force it in Home Assistant."
  alert_left_replaced: "Not replayed, because a newer command replaced it: {count}."
exceptions:
  needs_alert:
    message: This action sends the alert that started its run. Use it in an automation with the trigger run_once.dead_letters.
  phone_unreachable:
    message: A device in the field phones was removed, or cannot take notifications. The others were notified.
services:
  send_alert:
    name: Send alert (for blueprints)
    description: Only blueprints need this. It sends the alert that started this run to phones, with Replay and Discard buttons. In a run by hand it sends a test.
    fields:
      phones:
        name: Phones
        description: Devices with the companion app. The buttons work only for administrators.
triggers:
  dead_letters:
    name: New dead letters
    description: Fires at once for an urgent letter. Otherwise it fires for the first dead letters of an outage, and once more with a summary if others follow.
    fields:
      scopes:
        name: Only for
        description: Leave it empty to hear of all automations and scripts. In YAML it also takes names and scopes.
      gather:
        name: Gather for
        description: How long the first letter waits for others. An urgent letter does not wait.
      quiet:
        name: An outage ends after
        description: The time without a new letter after which the summary is sent. At least 5 minutes.
issues:
  fallback_missing:
    title: "{name} failed, and its fallback script is missing"
    fix_flow:
      step:
        confirm:
          title: "{name} failed, and its fallback script is missing"
          description: |-
            Run Once was to start `{script}`, but that script does not exist or is not valid. It will not be started later for this failure.

            Mend the script, or choose another under **If it fails, start** in the settings of {name}. Submit to close this message.
