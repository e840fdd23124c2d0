RACE_FILE = b"""rules = "footrace"
goal = 60
hurdles = [30]

[[runners]]
name = "Sedge"
level = 2
athletics = 9
endurance = 9
acrobatics = 9
"""
