services:
  protect:
    name: Protect
    description: Adds the label Run Once to automations or scripts, and replaces their settings. No setting is needed.
    sections:
      duplicates: { name: Duplicates }
      recovery: { name: Failures and retries }
      timing: { name: Order and time }
    fields:
      key:
        name: Key
        description: A template that gives the same value for two events that are the same, such as their id. If it reads the trigger, put it in a raw block here, so that it is stored and not rendered now.
      cooldown:
        name: Cooldown
        description: At most one run in this time. Other events are ignored. A run that does nothing, or is cancelled, does not count.
      period:
        name: Once per
        description: Acts once in each hour, day, week or month. With a key, once for each key.
      ttl:
        name: Remember for
        description: How long a second event with the same key is a duplicate. The default is 24 hours, or what suits the trigger. In YAML it can be forever.
      window:
        name: Ignore repeats within
        description: An equal event within this time is a duplicate. For buttons, tags and sensors that bounce.
      ignore_dropouts:
        name: Ignore drop-outs
        description: For a trigger on any change of state. It does not run when its entity becomes unavailable or unknown, or comes back unchanged.
      retries:
        name: Retries
        description: The most retries after a temporary failure. Leave it empty for 3 quick retries, then slower ones until it is time to give up.
      give_up_after:
        name: Give up after
        description: No retry starts later than this after its call was due. Leave it empty for a limit that fits each call, from 10 seconds for unlocking to 24 hours for closing a valve.
      verify_timeout:
        name: Wait for the result
        description: How long a device may take to show its new state. The default is 30 seconds.
      safe_to_repeat:
        name: Safe to repeat
        description: Turn this on if acting twice does no harm. A step that may or may not have happened is then retried too.
      fallback:
        name: If it fails, start
        description: A script that starts once when Run Once gives up, or as soon as something urgent has failed, such as closing a valve. Its variable letter says what went wrong.
      breaker:
        name: Breaker
        description: Stops acting for a while after several failures in a row. Give a name to share a breaker, or true for one of its own. Leave it empty for none.
      in_order:
        name: Keep the order
        description: A new event waits until the earlier ones are done or have given up.
      min_interval:
        name: Time between starts
        description: The least time between two starts. No event is skipped, unlike with a cooldown. Each waits for its turn, in order.
      catch_up:
        name: Catch up within
        description: A time, sun or calendar trigger that was missed while Home Assistant was down still runs, if it is at most this late. The default is 10 minutes, and 0 turns it off.
      expect_every:
        name: Expect a run every
        description: If the automation has not run without an error for this long, Run Once shows it as overdue.

exceptions:
  protect_key_rendered:
    message: "The field key arrived as fixed text, so every event would share it. Set the key in the Run Once panel, or put its template in a raw block: {example}"
  protect_no_id:
    message: "{entity_id} has no id, so it cannot have a label. Give it one: add a line such as id: my_automation to its YAML, and reload the automations."
  protect_no_target:
    message: The target has no automation or script. Choose at least one.
  protect_wrong_target:
    message: "{entity_id} is not an automation or script. Check the target."
  field_ambiguous:
    message: The number {number} in the field {field} can be read in two ways. Write it without a separator for thousands, or with fewer decimals.
  field_forever_and_number:
    message: The field {field} takes a number or forever, not both. Remove the number, or choose another unit.
  field_not_duration:
    message: The field {field} must be a time from 0 to 100 years, such as 90 seconds or 1.5 hours.
  field_not_number:
    message: The field {field} must be a number from {least} to {most}.
  field_not_whole:
    message: The field {field} must be a whole number.
  field_over_a_day:
    message: The field {field} can be 24 hours at most. For a longer pause between runs, set a cooldown.
  key_other_trigger:
    message: The field {field} reads {name}, which no trigger of this automation gives. They give {known}.
  key_syntax:
    message: "The field {field} is not a valid template. Check its braces and quotes. The error was: {detail}"
  key_unknown_variable:
    message: "The field {field} reads {name}, which does not exist when a run begins. Check its spelling. A key can read: {known}."
  setting_beside_claim:
    message: The field {field} would do nothing, because {entity_id} makes its own claim. Set it in that step, or in the blueprint.
  setting_needs_trigger:
    message: The field {field} is about triggers, and the script {entity_id} has none. Leave it empty.
  setting_no_script:
    message: The field {field} names {entity_id}, which does not exist. Choose another script.
  setting_overruled:
    message: The field {field} does nothing while the field {other} is set. Empty one of the two.
  setting_own_fallback:
    message: The field {field} names the script that would have failed. Choose another script.
  setting_shorter:
    message: The field {field} must be at least as long as the field {other}. Lengthen it, or leave it empty.

issues:
  label_deleted:
    title: The label of Run Once was deleted
    fix_flow:
      step:
        confirm:
          title: The label of Run Once was deleted
          description: |-
            Automations and scripts that are no longer protected: {count}.

            Submit to give them the label again. They have kept their settings. If you meant to end their protection, ignore this message.
