"""What a stage is, and how its tasks are run, retried and shown."""
