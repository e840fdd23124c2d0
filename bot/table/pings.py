"""Who must be told what. A race holds the pings that are true of it, and the channel is kept to match."""

from collections.abc import Iterable, Mapping

from bot.records.race import NOBODY, Ping, PingReason, Race
from bot.table.draft import Draft
from engine import games, queries
from engine.events import Ruled
from engine.state import Events


def add(draft: Draft, reason: PingReason, users: Iterable[int], about: Iterable[str] = ()) -> None:
    race = draft.race
    people = tuple(user for user in dict.fromkeys(users) if user != NOBODY)
    key = f"{race.version}.{len(race.pings)}.{reason}"
    draft.set(pings=(*race.pings, Ping(key, reason, people, tuple(about))))


def withdraw(draft: Draft, *reasons: PingReason) -> None:
    if draft.race.pings:
        draft.set(pings=tuple(ping for ping in draft.race.pings if ping.reason not in reasons))


def warn_of_change(draft: Draft, events: Events) -> None:
    """Pings all whom a change concerns and who could have chosen early, as who did is their secret."""
    race = draft.race
    ruled_on = [runner for event in events if isinstance(event, Ruled) for runner in event.runners]
    not_chosen = {decision.id for decision in draft.before.awaited()}
    by_gm = {key for key, made in race.choices.items() if made.fixed}
    users_by_decision = {
        decision.id: race.seats[decision.runner]
        for decision in queries.decisions(race.game)
        if race.player(decision.runner) and race.seats[decision.runner] != draft.actor.id
        if not decision.automatic and decision.id not in not_chosen | by_gm
        if decision.runner in ruled_on or not ruled_on
    }
    if users_by_decision:
        withdraw(draft, "course")
        add(draft, "course", users_by_decision.values(), users_by_decision)


def update(draft: Draft) -> None:
    """Drops the pings that are stale, and calls the GM to what waits for them. It ends every change."""
    race = draft.race
    if race.pings:
        draft.set(pings=tuple(ping for ping in race.pings if _holds(race, ping)))
    called = any(ping.reason == "ruling" for ping in race.pings)
    if not called and not race.is_gm(draft.actor.id) and _rulings(race) > _rulings(draft.before):
        add(draft, "ruling", (race.gm, *race.cohosts))


def record_posted(draft: Draft, posted: Mapping[str, int], removed: Iterable[str]) -> None:
    """Notes which pings are in the channel. A notice of a takeover stays there, and is not kept track of."""
    race = draft.race
    lasting = {ping.key for ping in race.pings if ping.reason == "takeover" and ping.key in posted}
    gone = lasting | set(removed)
    draft.set(
        pings=tuple(ping for ping in race.pings if ping.key not in lasting),
        ping_messages={key: id for key, id in {**race.ping_messages, **posted}.items() if key not in gone},
    )


def _holds(race: Race, ping: Ping) -> bool:
    match ping.reason:
        case "turn" | "reminder":
            return race.wait is not None and any(decision.id in ping.about for decision in race.awaited())
        case "course":
            return any(decision.id in ping.about for decision in queries.decisions(race.game))
        case "ruling":
            return bool(_rulings(race))
        case "coaching":
            return ping.about[0] in race.coaching_asked
        case "cup":
            return race.game.phase == "lobby"
    return True


def _rulings(race: Race) -> int:
    return games.rules_of(race.game).awaiting_gm(race.game) if race.game.phase == "running" else 0
