"""Making a finished game's links, and opening one."""

from contextlib import suppress
from typing import Final

from msgspec import json

from timebandits.engine import Game
from timebandits.match import challenges
from timebandits.match.daily import shows_the_deal_of
from timebandits.match.game_links import Linked, read_link, write_link
from timebandits.match.match import Match
from timebandits.match.refusal import Reason, Refusal
from timebandits.protocol.commands import OpenLink
from timebandits.protocol.replies import ChallengeReply, LinkInfo, LinksReply
from timebandits.server.rooms import Rooms, codes_from
from timebandits.server.your_record import days_after
from timebandits.text import passing_on as words
from timebandits.text.links import Carries, LinkError

_DAYS_AHEAD: Final = 2  # the most by which two players' dates can differ
_NOT_YET: Final = "Today's heist gives these links tomorrow, so that it is spoilt for nobody."
_NOT_OVER: Final = "This is a day's heist that is not over where you are. Open the link once it is."
_TOO_LONG: Final = "This game is too long for a link. Download it, and send the file."


def links_of(match: Match, device: str, today: str) -> LinksReply:
    link = challenges.linked(match)
    record = link.record
    if _would_spoil(record.game, today):
        return LinksReply(None, None, _NOT_YET)
    challenge = None
    try:
        replay = LinkInfo(words.replay_message(record), fragment(Carries.REPLAY, link))
        if challenges.may_challenge(match, device):
            message = words.challenge_message(record, challenges.persons_seat(record))
            challenge = LinkInfo(message, fragment(Carries.CHALLENGE, link))
    except LinkError:
        return LinksReply(None, None, _TOO_LONG)
    return LinksReply(challenge, replay, "")


def fragment(carries: Carries, link: Linked) -> str:
    return f"{carries.name.lower()}={write_link(carries, link)}"


def terms_of(text: str, today: str) -> ChallengeReply:
    record = _opened(Carries.CHALLENGE, text, today).record
    seat = challenges.persons_seat(record)
    return ChallengeReply(
        words.challenger(record, seat),
        words.final_score(record, seat),
        words.terms(record, seat),
        record.game.rules.name,
    )


async def link_table(
    rooms: Rooms, carries: Carries, wanted: OpenLink, today: str, device: str, address: str
) -> str:
    """Its code follows from the device and the deal, so a link always leads to the same table."""
    link, now = _opened(carries, wanted.link, today), rooms.services.clock()
    if carries is Carries.REPLAY:
        match = challenges.replay_match(link, rooms.options, now)
    else:
        match = challenges.challenge_match(link, wanted.name, device, rooms.options, now)
    game = link.record.game
    for code in codes_from(json.encode([device, game.deck])):
        if code not in rooms.services.store.codes:
            break
        with suppress(Refusal):  # it may be damaged
            held = (await rooms.find(code, device, address)).match
            if challenges.came_from(held, match):
                return code
            if match.setup.challenge and held.progress and held.progress.game.deck == game.deck:
                match = match.but(setup=match.setup.but(practice=True))  # it has seen the cards
    try:
        return await rooms.create(match, device, address, code)
    except Refusal as refusal:
        if refusal.reason is Reason.STALE:  # another of the site's tabs got there first
            return code
        raise


def _opened(carries: Carries, text: str, today: str) -> Linked:
    try:
        link = read_link(carries, text)
    except LinkError as error:
        raise Refusal(str(error), Reason.MALFORMED) from None
    if _would_spoil(link.record.game, today):
        raise Refusal(_NOT_OVER)
    return link


def _would_spoil(game: Game, today: str) -> bool:
    days = (days_after(today, ahead) for ahead in range(_DAYS_AHEAD + 1))
    return any(shows_the_deal_of(game, day) for day in days)
