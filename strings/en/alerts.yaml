common:
  alert_one: "Run Once: a dead letter"
  alert_many: "Run Once: {count} dead letters"
  alert_more: "Other scopes: {count}"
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
    description: Only blueprints need this. It sends the alert that started this run to phones, with Replay and Discard buttons.
    fields:
      phones:
        name: Phones
        description: Devices with the companion app. The buttons work only for administrators.
triggers:
  dead_letters:
    name: New dead letters
    description: Fires for the first dead letters of an outage, and once more with a summary if others follow.
    fields:
      scopes:
        name: Scopes
        description: Only letters in these scopes. If empty, all.
      gather:
        name: Gather for
        description: How long the first letter waits for others.
      quiet:
        name: An outage ends after
        description: The time without a new letter after which the summary is sent. At least 5 minutes.
