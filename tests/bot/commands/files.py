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
PARTY_FILE = b"name,level,speed,athletics,endurance,acrobatics\nSedge,2,6,9,9,9\n"
