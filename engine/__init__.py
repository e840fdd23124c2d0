"""The games: rules, dice and odds, as pure functions on immutable values."""
