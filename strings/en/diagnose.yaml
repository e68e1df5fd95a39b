services:
  diagnose:
    name: Diagnose
    description: Lists what has gone wrong with automations in the last 30 days, and says how to cure it.
    fields:
      entity_id:
        name: Automation
        description: Any automation, protected or not. If empty, all of them.

exceptions:
  unknown_automation:
    message: "The field entity_id names no automation: {entity_id}."
  unknown_finding:
    message: That finding is no longer there.

common:
  diagnose_add_label: Add the label Run Once.
  diagnose_attribute_change: Only an attribute of {entity} changed, and the actions ran again.
  diagnose_attribute_change_cure: 'In the trigger, set "To" to "Any state (ignoring attribute changes)". In YAML that is to: null. If one attribute matters, add a trigger that names it.'
  diagnose_attribute_change_label_cure: With a key that names the change of state, each real change runs once. Attributes and drop-outs start nothing.
  diagnose_attribute_change_title: Only an attribute changed
  diagnose_back_again: It is shown again the next time that it happens.
  diagnose_back_edited: It is shown again if it happens after the automation is edited, or after 30 days without it.
  diagnose_back_ended: It is shown again if it ends and then begins again.
  diagnose_bounce: "{entity} changed, went back and changed again within {gap}, and the actions ran each time."
  diagnose_bounce_cure: In the trigger, set "For" to a little longer than the bounce, such as 1 second. The state that stays still gets its run.
  diagnose_bounce_title: A sensor bounces
  diagnose_cooldown_cure: Let it run at most once in {time}.
  diagnose_cut_off: A restart or a reload stopped a run, and its remaining steps were never taken.
  diagnose_cut_off_label_cure: A run then goes on after a restart or a reload.
  diagnose_cut_off_title: A run was cut off
  diagnose_dropped_by_max_cure: Raise the automation's max above the largest burst of events.
  diagnose_dropped_by_mode: A different event came during a run, and the mode {mode} dropped it.
  diagnose_dropped_by_mode_cure: Set the mode to queued, so that each event waits for its turn. If the mode was there to stop duplicates, let the label Run Once do that.
  diagnose_dropped_by_mode_title: An event was dropped
  diagnose_failed: "The action {action} failed: {error}"
  diagnose_failed_cure: Correct what the error names. Run Once could not have mended this by trying again.
  diagnose_failed_label_cure: A step that fails in this way is then tried again.
  diagnose_failed_template: "A run ended with an error in a template or a condition: {error}"
  diagnose_failed_template_cure: Correct the template or the condition.
  diagnose_failed_title: A step failed
  diagnose_ignore_dropouts_cure: Ignore drop-outs. The automation then runs only if the state has really changed.
  diagnose_key_cure: With the key {key}, each id acts once.
  diagnose_loop: "These automations start each other over and over: {names}."
  diagnose_loop_cure: Have each one set a state instead of toggling it, and add a condition that skips the change if it is made already.
  diagnose_loop_title: An endless loop
  diagnose_missing_entity: A trigger waits for {entity}, which does not exist.
  diagnose_missing_entity_cure: The entity may have been renamed, disabled or deleted. Choose another in the trigger.
  diagnose_missing_entity_title: A trigger cannot fire
  diagnose_overdue: It should run at least once in {every}, and is {age} overdue.
  diagnose_overdue_cure: Check its triggers and its conditions, and that its runs end without an error.
  diagnose_overdue_title: It has not run in time
  diagnose_overlapping_runs: A run began while another was still going, and both did the same thing.
  diagnose_overlapping_runs_cure: Set the mode to queued, so that the runs take turns. If the second event is only a repeat, add the label Run Once with a key or a time in which to ignore repeats.
  diagnose_overlapping_runs_title: Two runs at the same time
  diagnose_overlapping_triggers: Two triggers of this automation fired for one event.
  diagnose_overlapping_triggers_cure: Remove one of the two triggers, or narrow them so that only one fires.
  diagnose_overlapping_triggers_label_cure: One event then starts the actions once, whichever triggers it fires.
  diagnose_overlapping_triggers_refused_cure: Nothing has to change. To save the second run, remove or narrow one of the two triggers.
  diagnose_overlapping_triggers_title: Two triggers for one event
  diagnose_own_loop: Its actions fire its own trigger, over and over.
  diagnose_own_loop_cure: Narrow the trigger, or add a condition that skips the change if it is made already.
  diagnose_refused: Run Once refused the repeat.
  diagnose_repeated_delivery: The same event arrived again after {gap}.
  diagnose_repeated_delivery_cure: Give the automation a key that is the same only for repeats, such as the event's id. Set it in its Run Once settings, or in its claim or blueprint if it has one.
  diagnose_repeated_delivery_label_cure: It knows these events by their id, and each then acts once.
  diagnose_repeated_delivery_refused_cure: Nothing has to change here. If these were different events, put what tells them apart into the key.
  diagnose_repeated_delivery_title: One event, delivered again
  diagnose_repeated_in_one_run: One run called {action} twice with the same data.
  diagnose_repeated_in_one_run_cure: Remove the second step or end the loop sooner. If a list holds an item twice, pass it through the filter unique.
  diagnose_repeated_in_one_run_refused_cure: Nothing has to change if the list holds an item twice. If the items differ, put what tells them apart into the key.
  diagnose_repeated_in_one_run_title: One run acts twice
  diagnose_replay_after_unavailable: "{entity} came back from being unavailable with the state that it had before, and that fired the trigger again."
  diagnose_replay_after_unavailable_cure: Add unavailable and unknown to not_from in the trigger. If the automation has a key of its own, you can remove the key instead.
  diagnose_replay_after_unavailable_label_cure: It ignores the return, unless the state changed meanwhile.
  diagnose_replay_after_unavailable_refused_cure: Nothing has to change. Leave the trigger as it is, so that a real event during the return still passes.
  diagnose_replay_after_unavailable_title: An entity came back with its old state
  diagnose_see_history: the history has the error.
  diagnose_stuck: A run hung in the action {action}, which it called {age} ago.
  diagnose_stuck_cure: Cancel the run if it is still there. Then check the device or service behind the action.
  diagnose_stuck_title: A run is stuck
  diagnose_stuck_wait: A run began to wait {age} ago with no time limit, and has kept later events out.
  diagnose_stuck_wait_cure: Cancel the run if it is still there. Then give the wait a timeout, or set the mode to restart.
  diagnose_switched_off: It is protected, but it is switched off, so it misses every event.
  diagnose_switched_off_cure: Switch it on. If it is off on purpose, dismiss this.
  diagnose_switched_off_title: It is switched off
  diagnose_two_automations: "These automations ran for one event, to do the same thing: {names}."
  diagnose_two_automations_cure: Remove the step from one of them, or guard both with the same scope and key.
  diagnose_two_automations_refused_cure: Nothing has to change. If each should act, give them different scopes.
  diagnose_two_automations_title: Two automations do the same thing
  diagnose_two_instances: Two Home Assistant instances received the same event.
  diagnose_two_instances_refused_cure: Keep both on the shared database. If one is a forgotten copy, switch its automation off.
  diagnose_two_instances_title: Two Home Assistants got one event
  diagnose_two_signals: One press arrived both as an event and as a change of state, and each fired its own trigger.
  diagnose_two_signals_cure: Remove one of the two triggers. Keep the one for the event, because a state may not change when the same button is pressed again.
  diagnose_two_signals_title: One press, reported in two ways
  diagnose_unavailable_entity: A trigger waits for {entity}, which has been unavailable for {age}.
  diagnose_unavailable_entity_cure: Check the device and its battery. If it is gone, choose another entity in the trigger.
  diagnose_why_no_id: It has no id, so its runs cannot be seen. Give it one.
  diagnose_why_no_runs: It has not run since it was last edited, or since Run Once began to watch it.
  diagnose_why_not_watching: Automations are not being watched. Switch that on in Run Once's options.
  diagnose_why_store_down: Its runs show no fault, but the refused deliveries cannot be read while the database is down.
  diagnose_window_cure: Ignore repeats within {time}. An event that differs, or comes later, still runs.
  diagnose_zone_bounce: "{entity} crossed the edge of a zone again within {gap}, and the actions ran each time."
  diagnose_zone_bounce_cure: Make the zone larger. Or give each person and each direction an automation of its own, with a cooldown.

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
