issues:
  dead_letters:
    title: "Dead letters in {scope}: {count}"
    fix_flow:
      step:
        init:
          title: "Dead letters in {scope}: {count}"
          description: |-
            This work failed, came too late, or may not have happened. The latest, with key and error:

            {letters}

            After a temporary failure, Run Once keeps trying for a while, and closes the letter if that works. Otherwise, fix the cause before you replay. A replay uses the automation as it is now, and repeats nothing that may have happened. To see each letter, or to mark one as done, [open the Run Once panel]({panel}).
          menu_options:
            replay: Replay them
            reset: Reset the open breaker, and replay them
            discard: Discard them
        discard:
          title: Discard the dead letters of {scope}?
          description: "Letters to discard: {count}. Their work will not be done, and they cannot be replayed afterwards."
      progress:
        replay: Replaying the letters, and waiting for the result.
      abort:
        replayed: "Done: {done} of {total}. None of these letters is open any more."
        failed_again: |-
          Done: {done} of {total}. Failed again: {count}.

          {letters}

          They stay open. [See them in the Run Once panel]({panel}).
        in_doubt: |-
          Done: {done} of {total}. Not replayed, because they may have happened already: {count}.

          {letters}

          Check whether each one happened, and then [give your answer in the Run Once panel]({panel}).
        held: |-
          Done: {done} of {total}. Not replayed, because their breaker is paused or open: {count}.

          Resume or reset the breaker, and replay them again. [See them in the Run Once panel]({panel}).
        not_replayed: |-
          Done: {done} of {total}. Not replayed: {count}. A newer run has done or replaced their work, or their event could not be saved.

          {letters}

          [Settle them in the Run Once panel]({panel}).
        under_way: |-
          Done so far: {done} of {total}. Still being tried: {count}.

          Each letter closes when its work is done. [Follow them in the Run Once panel]({panel}).
        discarded: "Letters discarded: {done}."
        discarded_some: "Letters discarded: {done} of {total}. The others were closed already, or are being tried right now."
        no_letters: No letter is open any more.
        store_unavailable: Run Once cannot use its database, so some or all letters were left as they were. Try again when it is back.
  unreadable_record:
    title: "A record of {name} could not be read"
    fix_flow:
      step:
        confirm:
          title: "A record of {name} could not be read"
          description: |-
            Run Once has set the record aside, and all other work goes on. A whole copy is in a file in `.storage` whose name begins with `run_once.unreadable`. The copy may hold a code or a password, so delete that file when you no longer need it.

            If the record was a run or a dead letter, its work will not be finished. Check whether that work happened, and do the rest by hand. A duplicate of the run's event is still refused. If the record was a breaker, check whether it should be paused, and check its settings.

            A failing disk or SD card can cause this. Submit to close this message.
