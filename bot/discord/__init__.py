"""How the bot talks to Discord: routing, replies, posting boards and rate limits."""
