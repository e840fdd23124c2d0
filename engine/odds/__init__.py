"""What every game's odds share. Importing this package loads no NumPy."""
