services:
  diagnose:
    name: Diagnose
    description: Finds why an automation ran twice or dropped an event, from its stored traces and the refused deliveries.
    fields:
      entity_id:
        name: Automation
        description: Any automation, guarded or not. If empty, all of them.

exceptions:
  unknown_automation:
    message: "The field entity_id names no automation: {entity_id}."

common:
  diagnose_overlapping_triggers: Two triggers of this automation fired for one event.
  diagnose_overlapping_triggers_cure: Remove one of the two triggers, or narrow them so that only one fires.
  diagnose_overlapping_triggers_refused_cure: Nothing has to change. To save the second run, remove or narrow one of the two triggers.
  diagnose_repeated_delivery: The same event arrived more than once.
  diagnose_repeated_delivery_cure: Guard the automation with a key from the event's id. If the event has none, as with a button or a tag, use the blueprint Ignore repeats.
  diagnose_repeated_delivery_refused_cure: Nothing has to change here. If these were different events, put what tells them apart into the key.
  diagnose_replay_after_unavailable: An entity came back from being unavailable with the state that it had before, and that fired the trigger again.
  diagnose_replay_after_unavailable_cure: For an event entity, guard the automation and leave the key empty. For any other, set "From" in the trigger to the state that really comes before.
  diagnose_replay_after_unavailable_refused_cure: Nothing has to change. Leave the trigger as it is, so that a real event during the return still passes.
  diagnose_repeated_in_one_run: One run called {action} twice with the same data.
  diagnose_repeated_in_one_run_cure: Remove the second step or end the loop sooner. If a list holds an item twice, pass it through the filter unique.
  diagnose_repeated_in_one_run_refused_cure: Nothing has to change if the list holds an item twice. If the items differ, put what tells them apart into the key.
  diagnose_overlapping_runs: A run began while another was still going, and both did the same thing.
  diagnose_overlapping_runs_cure: Set the mode to single if the second run is not wanted, or to restart if it should replace the first.
  diagnose_two_automations: "{first} and {second} both ran for one event, to do the same thing."
  diagnose_two_automations_cure: Remove the step from one of them, or guard both with the same scope and key.
  diagnose_two_automations_refused_cure: Nothing has to change. If each should act, give them different scopes.
  diagnose_two_instances: Two Home Assistant instances received the same event.
  diagnose_two_instances_refused_cure: Keep both on the shared database. If one is a forgotten copy, switch its automation off.
  diagnose_dropped_by_mode: An event came during a run, and the mode {mode} dropped it.
  diagnose_dropped_by_mode_cure: Set the mode to queued or parallel, with a max above the largest burst. If the mode is there to stop duplicates, let a key do that.
  diagnose_refused: Run Once refused the repeat.
  diagnose_why_no_id: It has no id, so Home Assistant keeps no traces of it. Give it one.
  diagnose_why_no_traces: It has no stored traces. Diagnose it again just after it has run twice.
  diagnose_why_one_trace: It has only one stored trace, so there is nothing to compare. If it ran twice, look for a second Home Assistant or raise stored_traces.
  diagnose_why_only_dropped: Its mode dropped events, but the trace of the run before them is gone, so they may have been repeats. Raise stored_traces.
  diagnose_why_returned: It ran when an entity came back from being unavailable, and no earlier trace shows whether that state was old.
  diagnose_why_same_data: The same data came again some time later, which can be a repeat or a second event. If its id names the event, use that as a key.
  diagnose_why_store_down: Its traces show no duplicate, but the refused deliveries cannot be read while the database is down.

  logbook_refused_duplicate: "refused a duplicate: the key {key} is already done"
  logbook_refused_in_progress: "refused a duplicate: the key {key} is in progress"
  logbook_refused_in_doubt: "refused a delivery: the key {key} is in doubt"
  logbook_refused_conflict: "refused a delivery: the key {key} was used with another payload"
  logbook_letter_made: left a dead letter ({reason})
  logbook_letter_replayed: had a dead letter replayed ({reason})
  logbook_letter_done: finished the work of a dead letter ({reason})
  logbook_letter_resolved: had a dead letter marked as done ({reason})
  logbook_letter_discarded: had a dead letter discarded ({reason})
  logbook_reason_failed: failed
  logbook_reason_in_doubt: in doubt
  logbook_reason_expired: expired
  logbook_reason_rejected: rejected
  logbook_reason_bad_key: bad key
  logbook_reason_conflict: conflict
  logbook_reason_undeliverable: undeliverable
  logbook_breaker_open: opened, and lets no work through
  logbook_breaker_half_open: is half open, and lets one probe through
  logbook_breaker_closed: closed
  logbook_breaker_paused: was paused
  logbook_breaker_resumed: was resumed

system_health:
  info:
    database: Database
    database_state: State of the database
    backlog: Waiting for the database
    dead_letters: Dead letters
    waiting: Waiting operations
    duplicates: Refused duplicates
    stopped_breakers: Open or paused breakers
