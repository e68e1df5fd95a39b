selector:
  period:
    options: { hour: Hour, day: Day, week: Week, month: Month }
  reason:
    options: &reasons
      failed: Failed
      in_doubt: In doubt
      expired: Expired
      rejected: Rejected
      bad_key: Bad key
      conflict: Conflict
      undeliverable: Undeliverable
  outcome:
    options:
      <<: *reasons
      done: Done
      running: Running
      waiting: Waiting
      cancelled: Cancelled
      discarded: Discarded
      resolved: Marked done
      replaced: Replaced
      switched_off: Switched off
      timed_out: Timed out
      released: Nothing to do
      moved: Moved
  format:
    options: { json: Structured, log: Log lines }

services:
  claim:
    name: Claim
    description: Protects the steps after it, so that they run once for each key. For most automations, the label Run Once does this with no extra step.
    sections:
      identity: { name: More about the key }
      recovery: { name: Failures and retries }
      outages: { name: Outages }
      timing: { name: Order and time }
    fields:
      key:
        name: Key
        description: A template that gives the same value for two events that are the same, such as their id. Leave it empty to let Run Once recognise duplicates from the trigger.
      scope:
        name: Scope
        description: Automations that name the same scope share their keys. By default each has its own.
      ttl:
        name: Remember for
        description: How long a second event with the same key is a duplicate. The default is 24 hours, or what suits the trigger. In YAML it can be forever.
      cooldown:
        name: Cooldown
        description: At most one run in this time. Other events are ignored. A run that does nothing, or is cancelled, does not count.
      period:
        name: Once per
        description: Acts once in each hour, day, week or month. With a key, once for each key.
      file: &file
        name: File
        description: The path of a file whose content is the key. Home Assistant must be allowed to read its folder.
      payload:
        name: Payload
        description: The event's data. If the same key comes again with other data, it becomes a dead letter and is not ignored.
      extend_ttl:
        name: Repeats extend the time
        description: Each duplicate starts the time to remember again.
      lease:
        name: Lease
        description: For work that ends outside this run. Call Complete or Extend within this time, or it becomes a dead letter in doubt. Outside a run the default is 5 minutes.
      retries:
        name: Retries
        description: The most retries after a temporary failure. Leave it empty for 3 quick retries, then slower ones until it is time to give up.
      retry_delay:
        name: Retry delay
        description: The wait before a retry. The default is 1 second.
      backoff:
        name: Backoff
        description: Each retry waits about this many times longer than the one before.
      safe_to_repeat:
        name: Safe to repeat
        description: Turn this on if acting twice does no harm. A step that may or may not have happened is then retried too.
      verifies:
        name: Checks before it repeats
        description: Turn this on if your steps first check whether the work is already done, whenever the response says verify_first.
      verify_timeout:
        name: Wait for the result
        description: How long a device or a check may take to show the result. The default is 30 seconds.
      give_up_after:
        name: Give up after
        description: No retry starts later than this after its call was due. Leave it empty for a limit that fits each call, from 10 seconds for unlocking to 24 hours for closing a valve.
      subject:
        name: Subject
        description: What the work is about, such as a door. A newer command for the same subject ends the retries of an older one.
      always_finish:
        name: Always finish
        description: For work that must end properly, such as shutting a valve. Once it has begun, it goes on after a restart, even if it is late or the automation is off.
      fallback:
        name: If it fails, start
        description: A script that starts once when Run Once gives up, or as soon as something urgent has failed, such as closing a valve. Its variable letter says what went wrong.
      breaker:
        name: Breaker
        description: Stops acting for a while after several failures in a row. Give a name to share a breaker, or true for one of its own. Leave it empty for none.
      hold:
        name: Hold
        description: While the breaker is open or paused, new work waits and is not made a dead letter at once.
      outlast:
        name: Outlast outages
        description: After a temporary failure, keeps retrying until it is time to give up, even if the retries are used up.
      max_parallel:
        name: At most at once
        description: The most operations of one breaker that run at the same time. The others wait for their turn.
      in_order:
        name: Keep the order
        description: A new event waits until the earlier ones of its scope are done or have given up.
      min_interval:
        name: Time between starts
        description: The least time between two starts in the scope. Events wait for their turn, in order.
  complete:
    name: Complete
    description: Records that the claimed work is done. A run that ends well does this by itself, so use it to store a result or to end a claim by its token.
    fields:
      result:
        name: Result
        description: A value to keep. A later claim of the same key gets it in its response.
      token: &token
        name: Token
        description: From the claim's response. Not needed in the run that made the claim.
  fail:
    name: Fail
    description: Records that the claimed work failed, when no step raised an error by itself.
    fields:
      error:
        name: Error
        description: What went wrong, for the dead letter.
      in_doubt:
        name: In doubt
        description: Turn this on if the work may have happened anyway. By default, the steps of the run decide.
      retry:
        name: Retry
        description: Turn this on if the failure is temporary. By default, the steps of the run decide.
      token: *token
  release:
    name: Release
    description: Gives a claimed key back when nothing was done, so that the next event with that key acts.
    fields:
      token: *token
  extend:
    name: Extend
    description: Gives more time to a claim that has a lease.
    fields:
      token: *token
      lease:
        name: Lease
        description: How long from now. The default is the claim's own lease.
  checkpoint:
    name: Checkpoint
    description: Records that the steps so far are done. After a retry or a restart, the claim's response lists its name.
    fields:
      name: &name
        name: Name
        description: A name that is unique in this automation or script.
  sleep:
    name: Sleep
    description: Waits, and keeps its end through a restart. In a protected automation, a plain delay does that too.
    fields:
      name: *name
      duration:
        name: Duration
        description: How long to wait.
      clean_up:
        name: Clean-up follows
        description: With a claim that always finishes, the steps before this one are never repeated. If one of them fails or is cut off, the steps after this one run at once.
  verify:
    name: Verify (for blueprints)
    description: Only blueprints need this. It takes the result of one check, and answers whether to check again, act or finish.
    fields:
      found:
        name: Found
        description: Whether the check found that the work is done.
  verify_state:
    name: Verify state (for blueprints)
    description: Only blueprints need this. It waits for an entity to reach a state, and answers whether to send the command or finish.
    fields:
      entity_id:
        name: Entity
        description: The entity that is commanded.
      states:
        name: States
        description: Any of these proves that the command worked.
  request:
    name: Request
    description: Makes an HTTP call, and fails if the call does. In a protected run it sends an Idempotency-Key header, by which a server can recognise a retry.
    sections:
      more: { name: More options }
    fields:
      url:
        name: URL
        description: The address to call.
      method:
        name: Method
        description: If empty, POST. In the look-up of a verification, GET, unless there is a body.
      json:
        name: JSON
        description: A value to send as JSON.
      body:
        name: Body
        description: Text to send in place of JSON.
      forward:
        name: Forward the event
        description: Sends the trigger's data in place of JSON or a body.
      query:
        name: Query
        description: Names and values to add to the address, safely encoded.
      headers:
        name: Headers
        description: Names and values of headers.
      timeout:
        name: Timeout
        description: The time limit for the whole call. The default is 10 seconds.
      verify_ssl:
        name: Verify certificate
        description: Whether to check the server's certificate.
  lookup:
    name: Look up a key
    description: Tells what became of a key, and lists its latest duplicates.
    fields: &one_key
      key:
        name: Key
        description: The key as it was claimed.
      scope:
        name: Scope
        description: The name or entity id of the key's automation or script, or the scope that the claim named.
      file: *file
  forget:
    name: Forget a key
    description: Forgets a key, so that the next event with that key acts again.
    fields: *one_key
  stats:
    name: Count keys
    description: Counts the keys in each state.
    fields: &one_scope
      scope: &scope
        name: Scope
        description: Only those of this automation, script or scope. Give its name or entity id, or the scope.
  purge:
    name: Purge
    description: Removes expired keys now. This also happens by itself.
    fields: *one_scope
  list_dead_letters:
    name: List dead letters
    description: Lists open dead letters, newest first.
    fields:
      <<: &filter
        scope: *scope
        reason:
          name: Reason
          description: Only those with this reason.
        since:
          name: Since
          description: Only those made at or after this time.
        until:
          name: Until
          description: Only those made at or before this time.
      limit: &limit
        name: Limit
        description: The size of a page.
      offset: &offset
        name: Offset
        description: How many to skip.
      format:
        name: Format
        description: How to write each letter.
  history:
    name: History
    description: Lists what happened to each operation in the last 30 days, newest first.
    fields:
      scope: *scope
      outcome:
        name: Outcome
        description: Only operations with this outcome.
      search:
        name: Search
        description: Only operations with this text in a name, a trigger, a step, an error or the key.
      duplicates:
        name: Duplicates
        description: On for the operations that have stopped a duplicate, off for the others.
      since:
        name: Since
        description: Only operations that began at or after this time.
      until:
        name: Until
        description: Only operations that began at or before this time.
      limit: *limit
      offset: *offset
  replay:
    name: Replay dead letters
    description: Tries the work of dead letters again, with their automations as they are now.
    fields:
      <<: &selection
        <<: *filter
        id:
          name: ID
          description: One dead letter, instead of a filter.
        all:
          name: All
          description: Every open dead letter.
      force:
        name: Force
        description: Also replays what may have happened, was replaced or has been done since, and skips the automation's conditions. It may act twice.
  resolve:
    name: Resolve dead letters
    description: Tells Run Once that the work of dead letters did happen, and closes them.
    fields:
      <<: *selection
      resume:
        name: Go on with the rest
        description: Only the step that failed, or is in doubt, did happen. The steps after it, which never ran, then run now.
  discard:
    name: Discard dead letters
    description: Closes dead letters whose work is not wanted.
    fields: *selection
  cancel:
    name: Cancel waiting work
    description: Ends the delays, waits, retries and queues of protected automations or scripts. Their remaining steps are not taken, so a device may stay on. The response names such devices.
    fields:
      id:
        name: ID
        description: Cancels only this run, in place of all the work of a target. The history and the dead letters give the ID.
  breaker_status:
    name: Breaker status
    description: Tells the state of one breaker, or of all.
    fields: &one_breaker
      breaker:
        name: Breaker
        description: The name of the breaker.
  record_success:
    name: Record success
    description: Tells a breaker that its destination works, which closes it.
    fields: *one_breaker
  record_failure:
    name: Record failure
    description: Counts a failure against a breaker.
    fields: *one_breaker
  reset_breaker:
    name: Reset breaker
    description: Closes an open breaker, so that work goes through again. A paused one stays paused.
    fields: *one_breaker
