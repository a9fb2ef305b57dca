"""One device's journey: how far it is, the game of a chapter, and the choice of a companion."""

from timebandits.journey.chapters import Chapter, chapter_called, chapters
from timebandits.journey.dealing import chapter_match
from timebandits.journey.progress import companions, is_open
from timebandits.match.refusal import Refusal
from timebandits.protocol.commands import NewChapter, NewCompanion
from timebandits.server.rooms import Rooms
from timebandits.server.store import ChapterWon, Store

_GAMES_SEARCHED = 50  # for one to carry on with. Those that wait for their player come first


async def chapters_won(store: Store, device: str) -> dict[str, str]:
    """With the companion of each. An imported file may have named anything."""
    return {
        step.chapter: step.companion if step.companion in chapter.rewards else ""
        for step in await store.journey_of(device)
        if (chapter := chapter_called(step.chapter))
    }


async def chapter_table(rooms: Rooms, wanted: NewChapter, device: str, address: str) -> str:
    """The chapter's game that is under way, or else a new one."""
    store, chapter = rooms.services.store, _chapter(wanted.chapter or next(iter(chapters())))
    won = await chapters_won(store, device)
    if not is_open(chapter, won):
        raise Refusal("Win the chapters before it first.")
    for game in await store.games_of(device, 0, _GAMES_SEARCHED):
        if game.chapter == chapter.id and game.status == "playing":
            return game.code
    crew, now = companions(chapter, won), rooms.services.clock()
    match = chapter_match(chapter, crew, wanted.name, device, rooms.options, now)
    return await rooms.create(match, device, address)


async def choose_companion(rooms: Rooms, wanted: NewCompanion, device: str, address: str) -> None:
    """Choosing the tutorial's with no win is how it is skipped."""
    store, chapter = rooms.services.store, _chapter(wanted.chapter)
    if wanted.companion not in chapter.rewards:
        raise Refusal("That Character is not one of this chapter's.")
    steps = {step.chapter: step for step in await store.journey_of(device)}
    if chapter.id not in steps:
        if not chapter.is_tutorial:
            raise Refusal("Win the chapter first.")
        rooms.count_a_table(device, address)  # since it takes room on the disk, as a table does
    last = steps.get(chapter.id, ChapterWon(chapter.id)).chosen
    now = max(rooms.services.clock(), last + 1)  # a clock that has gone back must not undo it
    await store.add_to_journey(device, ChapterWon(chapter.id, now, wanted.companion))


def _chapter(name: str) -> Chapter:
    if (chapter := chapter_called(name)) is None:
        raise Refusal("There is no such chapter.")
    return chapter
