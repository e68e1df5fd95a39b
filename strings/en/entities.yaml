entity:
  binary_sensor:
    database:
      name: Database
      state_attributes:
        problem:
          name: Cause
          state:
            closed: Closed
            unreachable: Unreachable
            disk_full: Disk full
            read_only: Read-only
            damaged: Damaged
            no_driver: No driver
            moving: Cannot move its records
            replaced: Has lost its records
            wrong_password: Wrong password
            newer: From a newer release
  button:
    reset: { name: Reset }
  event:
    dead_letter:
      name: Dead letter
      state_attributes:
        event_type:
          state: { made: Made, replayed: Replayed, closed: Closed }
  number:
    cooldown: { name: Cooldown }
    failure_threshold: { name: Failure threshold }
  sensor:
    breaker:
      name: Breaker
      state: { closed: Closed, open: Open, half_open: Half open }
      state_attributes:
        breaker: { name: Breaker }
        failures: { name: Failures in a row }
        next_probe: { name: Next probe }
    dead_letters: { name: Dead letters }
    duplicates: { name: Duplicates }
    findings: { name: Findings }
    last_success: { name: Last success }
    waiting: { name: Waiting }
  switch:
    paused: { name: Paused }
