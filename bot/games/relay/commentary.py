"""One sentence for each check and exchange. This picks what to say, and phrases.toml has the words."""

from pathlib import Path
from zlib import crc32

from bot.board.phrases import Clause, Cue, PhraseBook
from bot.board.text import Names, ordinal, with_article
from bot.board.view import Weight
from bot.records.story import StoryEntry
from engine.relay import arithmetic as rule
from engine.relay.events import Carried, Exchanged
from engine.relay.labels import OPEN_TRACK
from engine.relay.state import Relay, Team

PHRASES = PhraseBook(Path(__file__).with_name("phrases.toml"))
_WEIGHTS = {"finish": Weight.VITAL, **dict.fromkeys(("leads", "line", "setback"), Weight.NEWS)}
EXCHANGES = {2: "perfect", 1: "clean", -1: "fumbled", rule.DROPPED: "dropped"}


def check(event: Carried, entry: StoryEntry, names: Names) -> tuple[str, Weight]:
    """A check's sentence, and how much it matters."""
    before, after = entry.before, entry.after
    assert isinstance(before, Relay) and isinstance(after, Relay)
    cue = Cue(sum([team.last_round for team in after.teams]), _shuffle(after))
    push = Clause("push") if event.attempt.pushed else None
    outcome = _outcome(event, before, after, names)
    sentence = PHRASES.sentence(names[event.attempt.runner], cue, push, _deed(event, before), outcome)
    return sentence, _WEIGHTS.get(outcome.key.split(".")[1], Weight.USUAL)


def exchange(event: Exchanged, entry: StoryEntry, names: Names) -> str:
    race = entry.before
    assert isinstance(race, Relay)
    cue = Cue(sum([team.leg + (team.status == "disqualified") for team in race.teams]), _shuffle(race))
    how = EXCHANGES[event.attempt.outcome] if event.attempt else "standing"
    return f"{names[event.receiver]} {PHRASES.say(f'exchange.{how}', cue, passer=names[event.passer])}."


def _shuffle(race: Relay) -> int:
    """Differs from one course and field to the next, and holds still through a race."""
    return crc32(f"{race.legs[0].track_key} {race.teams[0].runners[0].name}".encode())


def _deed(event: Carried, race: Relay) -> Clause:
    obstacle = event.attempt.obstacle
    assert obstacle is not None
    if obstacle.key == OPEN_TRACK:
        met = f"track.{race.legs[event.leg].track_key or 'other'}"
    else:
        met = f"obstacle.{obstacle.key or 'other'}"
    how, mood = ("good", 1) if event.attempt.outcome else ("bad", -1)
    return Clause(f"{met}.{how}", mood, {"obstacle": with_article(obstacle.name)})


def _outcome(event: Carried, before: Relay, after: Relay, names: Names) -> Clause:
    # The GM may have removed the team, which made its roll stand.
    team = next(each for each in after.teams if each.id == event.attempt.team)
    values: dict[str, object] = {"team": names[team.id], "gain": event.gained, "leg": event.leg + 1}
    if event.gained < 0:
        return Clause("outcome.setback", -1, {"loss": -event.gained})
    if not event.gained:
        return Clause("outcome.prone" if event.attempt.outcome else "outcome.nothing", -1)
    if team.status == "finished":
        return _finish(team, after, names)
    if event.progress >= after.legs[event.leg].progress:
        return Clause("outcome.line", 1, values)
    was, now = before.total(before.team(team.id)), after.line(event.leg - 1) + event.progress
    rivals = {
        each.id: after.total(each)
        for each in after.field
        if each is not team and each.status != "disqualified"
    }
    if rivals and was <= max(rivals.values()) < now:
        return Clause("outcome.leads", 1, values)
    if passed := [rival for rival, total in rivals.items() if was < total < now]:
        return Clause("outcome.passes", 1, values | {"rival": names[max(passed, key=rivals.__getitem__)]})
    return Clause("outcome.surges" if event.gained >= rule.MOST_EARNED else "outcome.gains", 1, values)


def _finish(team: Team, race: Relay, names: Names) -> Clause:
    ahead = [each for each in race.field if each.status == "finished" and each.finish < team.finish]
    values = {"team": names[team.id], "place": ordinal(len(ahead) + 1)}
    if not ahead:
        return Clause("outcome.finish.first", 1, values)
    rival = max(ahead, key=lambda each: each.finish)
    close = rival.finish[0] == team.finish[0]
    return Clause(f"outcome.finish.{'photo' if close else 'placed'}", 0, values | {"rival": names[rival.id]})
