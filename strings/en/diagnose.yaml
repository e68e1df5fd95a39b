services:
  diagnose:
    name: Diagnose
    description: Finds why an automation ran twice or dropped an event, and says how to cure it.
    fields:
      entity_id:
        name: Automation
        description: Any automation, protected or not. If empty, all of them.

exceptions:
  unknown_automation:
    message: "The field entity_id names no automation: {entity_id}."

common:
  diagnose_attribute_change: The state stayed the same, but an attribute changed, and that fired the state trigger again.
  diagnose_attribute_change_cure: 'In the trigger, set "To" to "Any state (ignoring attribute changes)". In YAML that is to: null. If one attribute matters, add a trigger that names it.'
  diagnose_attribute_change_label_cure: 'Add the label Run Once with a key that names the change of state. Each real change still runs. Or set to: null in the trigger.'
  diagnose_attribute_change_title: Only an attribute changed
  diagnose_bounce: The state changed, went back and changed again within seconds, and the actions ran each time.
  diagnose_bounce_cure: In the trigger, set "For" to a little longer than the bounce, such as 1 second. The state that stays still gets its run.
  diagnose_bounce_title: A sensor bounces
  diagnose_dropped_by_max_cure: Raise the automation's max above the largest burst of events.
  diagnose_dropped_by_mode: A different event came during a run, and the mode {mode} dropped it.
  diagnose_dropped_by_mode_cure: Set the mode to queued, so that each event waits for its turn. If the mode was there to stop duplicates, let the label Run Once do that.
  diagnose_dropped_by_mode_title: An event was dropped
  diagnose_overlapping_runs: A run began while another was still going, and both did the same thing.
  diagnose_overlapping_runs_cure: Set the mode to queued, so that the runs take turns. If the second event is only a repeat, add the label Run Once with a key or a time in which to ignore repeats.
  diagnose_overlapping_runs_title: Two runs at the same time
  diagnose_overlapping_triggers: Two triggers of this automation fired for one event.
  diagnose_overlapping_triggers_cure: Remove one of the two triggers, or narrow them so that only one fires.
  diagnose_overlapping_triggers_label_cure: Add the label Run Once. One event then starts the actions once, whichever triggers it fires.
  diagnose_overlapping_triggers_refused_cure: Nothing has to change. To save the second run, remove or narrow one of the two triggers.
  diagnose_overlapping_triggers_title: Two triggers for one event
  diagnose_refused: Run Once refused the repeat.
  diagnose_repeated_delivery: The same event arrived more than once.
  diagnose_repeated_delivery_cure: Give the automation a key that is the same only for repeats, such as the event's id. Set it in its Run Once settings, or in its claim or blueprint if it has one.
  diagnose_repeated_delivery_label_cure: Add the label Run Once with the key {key}. Each id then acts once.
  diagnose_repeated_delivery_refused_cure: Nothing has to change here. If these were different events, put what tells them apart into the key.
  diagnose_repeated_delivery_title: One event, delivered again
  diagnose_repeated_in_one_run: One run called {action} twice with the same data.
  diagnose_repeated_in_one_run_cure: Remove the second step or end the loop sooner. If a list holds an item twice, pass it through the filter unique.
  diagnose_repeated_in_one_run_refused_cure: Nothing has to change if the list holds an item twice. If the items differ, put what tells them apart into the key.
  diagnose_repeated_in_one_run_title: One run acts twice
  diagnose_replay_after_unavailable: An entity came back from being unavailable with the state that it had before, and that fired the trigger again.
  diagnose_replay_after_unavailable_cure: Protect the automation with no key, and take unavailable and unknown out of the trigger's "From" and "To". Run Once then ignores the return, unless the state changed meanwhile.
  diagnose_replay_after_unavailable_label_cure: Add the label Run Once. It ignores the return, unless the state changed meanwhile.
  diagnose_replay_after_unavailable_refused_cure: Nothing has to change. Leave the trigger as it is, so that a real event during the return still passes.
  diagnose_replay_after_unavailable_title: An entity came back with its old state
  diagnose_two_automations: "{first} and {second} both ran for one event, to do the same thing."
  diagnose_two_automations_cure: Remove the step from one of them, or guard both with the same scope and key.
  diagnose_two_automations_refused_cure: Nothing has to change. If each should act, give them different scopes.
  diagnose_two_automations_title: Two automations do the same thing
  diagnose_two_instances: Two Home Assistant instances received the same event.
  diagnose_two_instances_refused_cure: Keep both on the shared database. If one is a forgotten copy, switch its automation off.
  diagnose_two_instances_title: Two Home Assistants got one event
  diagnose_two_signals: One press arrived both as an event and as a change of state, and each fired its own trigger.
  diagnose_two_signals_cure: Remove one of the two triggers. Keep the one for the event, because a state may not change when the same button is pressed again.
  diagnose_two_signals_title: One press, reported in two ways
  diagnose_window_cure: Add the label Run Once, and ignore repeats within {seconds} seconds. An event that differs, or comes later, still runs.
  diagnose_why_changed: It has been changed or protected since its stored runs. Diagnose it again after it has run.
  diagnose_why_dropped_equal: Its mode dropped an event that was equal to the one being handled. That is right for a repeat. If each should act, set the mode to queued.
  diagnose_why_equal_effects: The same action ran twice within a minute, and the traces do not show that one event caused both. If only one was wanted, compare the two traces.
  diagnose_why_no_id: It has no id, so Home Assistant keeps no traces of it. Give it one.
  diagnose_why_no_traces: It has no stored traces. Diagnose it again just after it has run twice.
  diagnose_why_one_trace: It has only one stored trace, so there is nothing to compare. If it ran twice, look for a second Home Assistant or raise stored_traces.
  diagnose_why_only_dropped: Its mode dropped events, but the trace of the run before them is gone, so they may have been repeats. Raise stored_traces.
  diagnose_why_returned: It ran when an entity came back from being unavailable, and no earlier trace shows whether that state was old. The label Run Once ignores such returns.
  diagnose_why_same_data: The same data came again some time later, which can be a repeat or a second event. If its id names the event, use that as a key.
  diagnose_why_store_down: Its traces show no duplicate, but the refused deliveries cannot be read while the database is down.

  logbook_refused_duplicate: ignored a duplicate of work that is done
  logbook_refused_cooldown: ignored an event during its cooldown
  logbook_refused_in_progress: ignored a duplicate of work that is in progress
  logbook_refused_in_doubt: ignored a duplicate of work that is in doubt
  logbook_refused_conflict: refused an event whose key was used with another payload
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
