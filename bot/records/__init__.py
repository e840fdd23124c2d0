"""What is kept about a race, as plain values that the table writes, the store saves and the board shows."""
