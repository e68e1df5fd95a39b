exceptions:
  ambiguous_scope:
    message: "The field scope could mean several things: {scope}. Give the entity id, or one of these scopes: {scopes}."
  backlog_full:
    message: The database is down and too many deliveries are waiting for it, so this one was not kept. See Repairs.
  breaker_has_work:
    message: Work is waiting behind this breaker. Reset it and let the work finish, then delete it.
  cannot_follow:
    message: Run Once cannot follow the runs of this version of Home Assistant, so it cannot keep this key. Update Run Once.
  claim_template:
    message: A template in the claim step raised an error. The trace of the run shows which.
  exclusive_fields:
    message: Give the field {field} or the field {other}, not both.
  failed_cleanly:
    message: "{error}. Nothing took effect."
  in_doubt:
    message: "{error}. It may have taken effect."
  invalid_field:
    message: "The field {field} is not valid: {problem}."
  key_file:
    message: "The field file cannot be used: {detail}."
  cancel_nothing_named:
    message: Nothing was cancelled. Choose an automation or script as the target, or give the field id.
  cancel_unknown:
    message: "Nothing was cancelled, because no run or dead letter has the id {id}. An automation or script goes in the target."
  cancel_wrong_target:
    message: "Nothing was cancelled, because {entity_id} is not an automation or script. Check the target."
  key_in_progress:
    message: The operation named by the field key is running or waiting. Forget it once it has ended.
  key_no_value:
    message: The field {field}, or a part of it, has no value ({detail}), so different events could share it. Check that the event has what the key reads.
  key_no_braces:
    message: "The field {field} is the fixed text {detail}, so every event would have the same key. To make it a template, write double braces on both sides."
  key_template:
    message: The template in the field {field} raised an error ({detail}). Check that the event has what the key reads.
  key_too_long:
    message: The field {field} is longer than {detail} characters. Use an id, or a hash of the text.
  key_wrong_type:
    message: The field {field} must be text, a number or a list of those, and is not ({detail}).
  letter_breaker:
    message: The dead letter {id} was not replayed, because its breaker is open or paused. Reset or resume the breaker first.
  letter_done_since:
    message: The key of the dead letter {id} has been done since. Set force to act again, or resolve the letter.
  letter_in_doubt:
    message: The dead letter {id} may have taken effect, and there is no verification to tell. Check for yourself, then resolve it, or set force to act again.
  letter_in_progress:
    message: The dead letter {id} is being tried right now. Wait for that attempt to end.
  letter_not_replayable:
    message: The dead letter {id} cannot be replayed, because its claim was detached or its trigger could not be saved. Send the event again, then resolve or discard the letter.
  letter_pair:
    message: "A later step may have undone the failed step of the dead letter {id}, so a replay also makes these calls again: {calls}. Set force to do that, or discard the letter."
  letter_replaced:
    message: A newer command has replaced the dead letter {id}. Set force to act anyway, or discard the letter.
  letter_touched:
    message: "Since the dead letter {id} was due, its targets have been changed, or have got another command: {touches}. Set force to act anyway, or discard the letter."
  letter_unknown:
    message: "The field id names no dead letter: {id}."
  missing_field:
    message: The field {field} is missing or empty.
  needs_run:
    message: The field {field} works only in an automation or script.
  no_claim:
    message: This run has no open claim. Call run_once.claim first and go on only if it answers claimed, or give the field token.
  no_selection:
    message: Give the field id, a filter such as scope, or all.
  no_actions:
    message: The step "{detail}" has no actions, so nothing was started. Edit the automation, and add them.
  nothing_to_forward:
    message: Nothing was sent, because a run that is started by hand has no event to forward. To test the automation, send it a real event.
  not_claimed:
    message: "The key was not claimed. {error}."
  not_set_up:
    message: Run Once is not set up. Add or enable it under Settings > Devices & services.
  stale_token:
    message: Nothing was changed, because the attempt named by the field token has ended or been replaced.
  store_unavailable:
    message: Run Once cannot use its database. See Repairs.
  too_many_breakers:
    message: There are already {limit} breakers. Name an existing one in the field breaker, or delete the device of one that is no longer used.
  unknown_breaker:
    message: "The field breaker names no breaker: {name}. The action run_once.breaker_status lists them."
  unknown_field:
    message: This action has no field {field}. Check its spelling.
  unknown_scope:
    message: "The field scope names no automation or script: {scope}. Check the entity id, or give the name."

issues:
  store_unreachable:
    title: Run Once cannot reach its database
    description: |-
      Events wait on this machine if their key or period is yours or comes from Run Once's webhook or file trigger. On PostgreSQL, all events with a key wait. Other events still act.

      Check that the server is running and can be reached, or that the disk works. If the error names a certificate or SSL, choose **Reconfigure** on the integration and submit the form: it says what to change. Run Once keeps trying.

      The error was: {error}
  store_disk_full:
    title: Run Once's disk is full
    description: |-
      Events wait for space if their key or period is yours or comes from Run Once's webhook or file trigger. On PostgreSQL, all events with a key wait. Other events still act. Those that wait are lost if Home Assistant restarts while its own disk is full.

      Free some space. Run Once then goes on by itself.

      The error was: {error}
  store_read_only:
    title: Run Once cannot write to its database
    description: |-
      Events wait for the database if their key or period is yours or comes from Run Once's webhook or file trigger. On PostgreSQL, all events with a key wait. Other events still act.

      Check the permissions of `.storage/run_once.db` and its disk, or those of the PostgreSQL user. Run Once then goes on by itself.

      The error was: {error}
  store_damaged:
    title: Run Once's database is damaged
    description: |-
      Run Once has left it untouched. Events wait for the database if their key or period is yours or comes from Run Once's webhook or file trigger. On PostgreSQL, all events with a key wait. Other events still act.

      Restore the database from a backup. Or move `.storage/run_once.db` and its `-wal` and `-shm` files elsewhere and reload Run Once, which starts empty: past keys and dead letters are then unknown, so an event that is sent again acts again.

      The error was: {error}
  store_newer:
    title: Run Once's database is from a newer release
    description: |-
      Run Once has left it untouched. Events wait for the database if their key or period is yours or comes from Run Once's webhook or file trigger. On PostgreSQL, all events with a key wait. Other events still act.

      Update Run Once, or restore the database from a backup made with this release.

      {error}.
  backlog_unreadable:
    title: Run Once could not read some events that were waiting
    description: |-
      While the database was down, events and results waited in a file. Run Once cannot read {count} of them, so it has not acted on those. All the others have been handled.

      They are in `.storage/run_once.backlog_unreadable`. Check whether their work is still needed, do it by hand, and then delete that file.
  scope_full:
    title: Run Once has no more room for {scope}
    description: |-
      The dead letters and waiting work of {scope} have reached their limit of {limit} MiB. Deliveries that could not be kept so far: {count}.

      A new event still acts if it can do so at once. But if it fails or has to wait, it is only counted: it is not retried and cannot be replayed. The history in the Run Once panel lists those events. Webhooks are answered with 503, and imports take nothing new. Other automations are not affected.

      Fix what makes the work fail or wait. Then replay or discard its dead letters in the Run Once panel. This issue goes when there is room again.
  unknown_internals:
    title: Run Once cannot follow automation runs
    description: |-
      This version of Home Assistant runs automations in a way that this release of Run Once does not know. Automations with the label, and claims with no key, run without protection. A claim with a key raises an error, so its automation does not act.

      Update Run Once.

      The error was: {error}
