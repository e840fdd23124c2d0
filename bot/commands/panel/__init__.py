"""The GM's private panel, from which a race of any game is prepared and run without a command."""
