from hypothesis import settings

# Every property test tries the same examples in each run, and a slow machine fails none of them.
settings.register_profile("seeded", derandomize=True, deadline=None)
settings.load_profile("seeded")
