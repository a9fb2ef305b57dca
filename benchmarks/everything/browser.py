"""What a person taps, on this computer or on a phone with a poor signal."""

import atexit
from functools import cache, partial
from itertools import islice, product

from playwright.sync_api import sync_playwright

from benchmarks.everything.library import rule_source
from tests.browser.chromium import launch, shared
from tests.browser.venue import Venue
from tests.browser.visitor import CODE
from tests.site.friends_venue import FriendsVenue
from tests.site.site_venue import SiteVenue
from tests.web.device import Device

TABLES = 5
STORED_GAMES = 20
PLAY_CHAPTER = "#sheet .sheet-foot .brass"
MOVE = "[data-move]:enabled"
SLIPS = "#slips :is(.slips, p:not(.thinking))"
POOR_SIGNAL = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
# A locator looks at ever longer intervals, which would be counted as waiting.
SHOWN = "selector => [...document.querySelectorAll(selector)].some(it => it.checkVisibility())"
NEXT_PROMPT = """() => new MutationObserver(() => requestAnimationFrame(() => { prompted = true }))
  .observe(document.getElementById("prompt"), { childList: true, subtree: true })"""


@cache
def chromium():
    playwright = sync_playwright().start()
    atexit.register(playwright.stop)
    atexit.register(shared.close)
    return launch(playwright)


def venue_with(trial, game, tables=1, kind=Venue):
    venue = kind(chromium(), trial.folder, trial.cleanup)
    for code in islice(product("BCDFG", repeat=len(CODE)), tables):
        venue.store(game, ["Ada", *trial.bots], "".join(code), hints=True)
    return venue


def shows(visitor, selector):
    visitor.page.wait_for_function(SHOWN, arg=selector, polling=10)


def seated(trial, game, kind, **how):
    venue = venue_with(trial, game, kind=kind)
    venue.serve()
    ada = venue.visitor("Ada", **how)
    shows(ada, "[data-winner]" if game.is_over else MOVE)
    ada.page.wait_for_load_state("networkidle")
    return ada


def time_on_phone(trial, visitor, act, selector):
    """Also notes what had been fetched by then."""
    network, sizes = visitor.page.context.new_cdp_session(visitor.page), []
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", POOR_SIGNAL)
    network.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
    with trial.timed():
        act()
        shows(visitor, selector)
        fetched = [size for size in sizes if size]
    trial.note = f"; {sum(fetched) / 1000:.0f} kB in {len(fetched)} requests"


def time_first_load(trial, venue, name, path, selector):
    visitor = venue.browser(name)
    load = partial(visitor.page.goto, venue.server.url + path, wait_until="commit")
    time_on_phone(trial, visitor, load, selector)


def server_ready(trial):
    tables = trial.scaled(TABLES)
    venue = venue_with(trial, trial.late, tables)
    with trial.timed():
        venue.serve()
        assert Device(venue.server.url).get("/").status == 200
    return f"{tables} tables"


def front_page(trial):
    tables = trial.scaled(TABLES)
    venue = venue_with(trial, trial.finished, tables)
    venue.serve()
    time_first_load(trial, venue, "Ada", "/", "#play-now:enabled")
    return f"{tables} games of {trial.length}"


def play_now(trial):
    if trial.large:
        return None
    venue = venue_with(trial, None, tables=0)
    venue.serve()
    ada = venue.visitor(path="/")
    ada.page.wait_for_load_state("networkidle")
    ada["#play-now"].hover()
    time_on_phone(trial, ada, ada["#play-now"].click, "[data-hand]")
    return "after the front page"


def invitation(trial):
    venue = venue_with(trial, None, tables=0)
    venue.serve("--rules", rule_source(trial))
    code = Device(venue.server.url).create(name="Bo")
    time_first_load(trial, venue, None, f"/t/{code}", "#sit")
    return trial.deck


def resume(trial):
    venue = venue_with(trial, trial.late)
    venue.serve()
    time_first_load(trial, venue, "Ada", f"/t/{CODE}", MOVE)
    return trial.length


def resume_on_site(trial):
    """From loopback, so this is Python's start, and the reading of the games."""
    tables = trial.scaled(TABLES)
    venue = venue_with(trial, trial.late, tables, SiteVenue)
    ada = venue.browser("Ada")
    with trial.timed():
        ada.page.goto(venue.address(f"/t/{CODE}"), wait_until="commit")
        shows(ada, MOVE)
    return f"{tables} games of {trial.length}"


def move(kind, trial):
    ada = seated(trial, trial.late, kind, clock=True)  # to skip the pause after each tap
    with trial.timed():
        ada.start_tapping()
        ada.taps()
    with ada.page.expect_download() as saving:
        ada.press("Menu")
        ada.press("Download")
    trial.count_moves_since_late(saving.value.path().read_bytes())
    return trial.length


def pressing(button, selector, moment, kind, trial):
    ada = seated(trial, getattr(trial, moment), kind)
    ada[button].hover()  # Playwright's first look at a page is slow
    with trial.timed():
        ada[button].click()
        shows(ada, selector)
    return trial.length


def following(label, presses, selector, kind, trial):
    """Ada's link, in a browser with an empty cache. On the site that includes Python's start."""
    venue = venue_with(trial, trial.finished, kind=kind)
    venue.serve()
    ada = venue.visitor("Ada")
    ada.press("Share")
    link = ada.passed_on(label).split()[-1]
    ada.page.close()
    bo = venue.browser()
    with trial.timed():
        bo.page.goto(link, wait_until="commit")
        press_through(bo, *presses, selector)
    return trial.length


def press_through(visitor, *selectors):
    """Each as soon as it shows, up to the last, which is only waited for."""
    for selector in selectors[:-1]:
        shows(visitor, selector)
        visitor.page.eval_on_selector(selector, "it => it.click()")
    shows(visitor, selectors[-1])


def journey(presses, kind, trial):
    tables = trial.scaled(STORED_GAMES)
    venue = venue_with(trial, trial.finished, tables, kind)
    venue.serve()
    ada = venue.visitor("Ada", "/")
    shows(ada, "#games li")
    ada.page.wait_for_load_state("networkidle")
    press_through(ada, *presses[:-1])
    with trial.timed():
        press_through(ada, *presses[-2:])
    return f"{tables} games of {trial.length}"


def guests_move(trial):
    """Up to the frame in which the last browser shows it. Every seat has a person, and one more
    guest watches. All are on this computer, with no delay between them.
    """
    names = ["Ada", *(name for name, _ in trial.bots)]
    venue = FriendsVenue(chromium(), trial.folder, trial.cleanup)
    host = venue.table(trial.last_moment(partial(must_hand_over, 1)), names)
    host.hand()
    guests = [venue.visitor(name) for name in (*names[1:], None)]
    for visitor in (host, *guests):
        shows(visitor, MOVE if visitor is guests[0] else "#prompt:not(:empty)")
    host.page.wait_for_timeout(2000)  # for the pages to come to rest
    for visitor in (host, *guests):
        visitor.page.evaluate(NEXT_PROMPT)
    with trial.timed():
        guests[0].page.eval_on_selector(MOVE, "it => it.click()")
        for visitor in (host, *guests):
            visitor.page.wait_for_function("() => window.prompted", polling=10)
    return f"{len(guests)} guests, {trial.length}"


def must_hand_over(seat, game):
    """Whether that seat has a choice, and whatever it chooses, the next question is another's."""
    moves = game.legal_moves()
    afterwards = [game.copy() for _ in moves]
    for each, move in zip(afterwards, moves, strict=True):
        each.play(move)
    return game.to_move == seat and len(moves) > 1 and all(it.to_move != seat for it in afterwards)


AT_A_TABLE = {
    "Move": move,
    "Hint": partial(pressing, "#hint", "[data-hinted]", "late"),
    "Replay": partial(pressing, '#result [href="#replay"]', "#hands button", "finished"),
    "Review": partial(pressing, '#result [href="#review"]', SLIPS, "finished"),
    "Make links": partial(pressing, '#result button:text-is("Share")', ".link-offer", "finished"),
    "Take a challenge": partial(
        following, "Challenge a friend", [".challenge .grand"], "[data-hand]"
    ),
    "Open a replay link": partial(following, "Share the replay", [], "#hands button"),
    "Open the journey": partial(journey, ["#journey", PLAY_CHAPTER]),
    "Start a chapter": partial(journey, ["#journey", PLAY_CHAPTER, "[data-hand]"]),
}
TIMINGS = {
    ("Ready to serve", "server"): server_ready,
    ("Front page", "phone"): front_page,
    ("Play now", "phone"): play_now,
    ("Invitation", "phone"): invitation,
    ("Resume", "phone"): resume,
    ("Resume", "site"): resume_on_site,
    ("A guest's move", "site"): guests_move,
} | {
    (feature, interface): partial(timing, kind)
    for interface, kind in (("browser", Venue), ("site", SiteVenue))
    for feature, timing in AT_A_TABLE.items()
}
