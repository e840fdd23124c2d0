from bot.board.pictures.scene import Course, Lane, Scene, Stretch, entries, stage_of


def scene(race, *, whole):
    entered = entries(race)
    return Scene(
        title=race.title,
        stage=stage_of(race),
        course=Course(start=0, end=race.goal, length=race.goal, stretches=(Stretch(0, race.goal, "cinder"),)),
        lanes=tuple(
            Lane(entry=entered[h.id], at=min(h.yards, race.goal), score=f"{h.yards} yd", pose="leap")
            for h in race.hoppers
        ),
    )
