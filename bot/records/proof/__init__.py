"""What lets anyone check a race from its export."""
