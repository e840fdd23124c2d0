"""/cup new, and the controls on a cup's message."""
