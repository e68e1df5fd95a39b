title: Run Once
config:
  step:
    user:
      title: Run Once
      description: Adds the Run Once actions, sensors and blueprints. Its records are kept in a file on this machine.
