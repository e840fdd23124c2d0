from bot.board.pictures.scene import Course, Lane, Scene, entries
from engine.looks import scenery_of


def scene(race, *, whole):
    entered = entries(race)
    return Scene(
        scenery=scenery_of(race),
        course=Course(end=race.goal, length=race.goal),
        lanes=tuple(
            Lane(entry=entered[h.id], at=min(h.yards, race.goal), score=f"{h.yards} yd", pose="leap")
            for h in race.hoppers
        ),
    )
