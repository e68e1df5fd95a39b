issues:
  dead_letters:
    title: "Dead letters in {scope}: {count}"
    fix_flow:
      step:
        init:
          title: "Dead letters in {scope}: {count}"
          description: |-
            This work failed, came too late, or may not have happened. The Run Once card shows each letter with its error.

            Fix the cause before you replay. A replay uses the automation as it is now, and asks before it repeats anything in doubt.
          menu_options:
            replay: Replay them
            discard: Discard them
        in_doubt:
          title: These may act twice
          description: |-
            Letters in doubt: {count}. Each may already have taken effect, and the automation has no verification to tell.

            Check at the destination first. Mark those that did happen as done, on the Run Once card.
          menu_options:
            leave: Leave them open
            force: Replay them, even if they act twice
        discard:
          title: Discard the dead letters of {scope}?
          description: "Letters to discard: {count}. Their work will not be done, and they cannot be replayed afterwards."
      abort:
        replayed: "Letters replayed: {count}. This issue goes when their work is done."
        replayed_some: |-
          Letters replayed: {count}. This issue stays while any letter is open.

          Skipped:

          {skipped}
        discarded: "Letters discarded: {count}."
        discarded_some: |-
          Letters discarded: {count}.

          Skipped:

          {skipped}
        no_letters: No letter is open any more.
        store_unavailable: Run Once cannot use its database, so some or all letters were left as they were. Try again when it is back.

common:
  skipped_unknown: "No longer stored: {count}"
  skipped_closed: "Already closed: {count}"
  skipped_in_progress: "Being tried right now: {count}"
  skipped_not_replayable: "Without a saved trigger, so the event must be sent again: {count}"
  skipped_breaker: "Behind an open or paused breaker, which must be reset or resumed first: {count}"
  skipped_in_doubt: "In doubt, and may already have taken effect: {count}"
  skipped_replaced: "Replaced by a newer command: {count}"
  skipped_done_since: "With a key that has been done since: {count}"
