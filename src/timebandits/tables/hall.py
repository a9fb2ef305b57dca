"""All of a server's tables: making them, finding them, and letting idle ones go."""

import asyncio
import secrets
from time import monotonic
from typing import Final

from timebandits.engine import PRESETS, Rules
from timebandits.tables import limits
from timebandits.tables.commands import NewTable
from timebandits.tables.lobby import deal, new_setup
from timebandits.tables.play import Play
from timebandits.tables.refusal import Reason, Refusal
from timebandits.tables.setup import Setup, rules_key
from timebandits.tables.table import Table
from timebandits.tables.venue import Venue

CODE_LETTERS: Final = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so no words
CODE_LENGTH: Final = 6
IDLE_SECONDS: Final = 60.0


class Hall:
    def __init__(self, venue: Venue, default_rules: Rules) -> None:
        self.venue = venue
        self.offered = {rules_key(rules): rules for rules in (default_rules, *PRESETS.values())}
        self.known_rules = dict(self.offered)  # and those of games from earlier runs
        self.tables: dict[str, Table] = {}
        self._by_device = limits.Allowances(limits.DEVICE_TABLES)
        self._by_address = limits.Allowances(limits.ADDRESS_TABLES)
        self._wrong_codes = limits.Allowances(limits.WRONG_CODES)

    async def create(self, wanted: NewTable, device: str, address: str) -> str:
        setup = new_setup(wanted, device, self.offered)
        play = Play.begin(deal(setup)) if wanted.start else None
        code = self.put_new(setup, play, device, address)
        await self.venue.store.commit()
        return code

    def put_new(self, setup: Setup, play: Play | None, device: str, address: str) -> str:
        """The code of a table that the next commit will make."""
        store = self.venue.store
        if len(store.codes) >= limits.MOST_TABLES:
            raise Refusal("This server holds all the tables that it can.", Reason.LIMIT)
        self._by_device[device].spend()
        self._by_address[address].spend()
        while (code := _new_code()) in store.codes:
            pass
        store.put_setup(code, setup, play)
        if play:
            store.put_moves(code, play)
        return code

    async def find(self, typed: str, device: str, address: str) -> Table:
        """Past the limit on guesses a right code is refused too, except to those who sit there."""
        code = "".join(filter(str.isalnum, typed.upper()))
        exists = code in self.venue.store.codes
        guesses = self._wrong_codes[address]
        try:
            guesses.spend()
        except Refusal:
            if exists and (table := await self._table(code)).setup.held_by(device):
                return table
            raise
        if not exists:
            raise Refusal("There is no table with that code.", Reason.NO_TABLE)
        guesses.refund()
        return await self._table(code)

    def announce(self) -> None:
        """Tell every table that the venue's address has changed."""
        for table in self.tables.values():
            table.refresh(seats_too=True)

    def sweep(self, now: float) -> None:
        for code, table in list(self.tables.items()):
            if table.watchers:
                table.check_patience(now)
            elif now - table.used_at >= IDLE_SECONDS and not table.lock.locked():
                del self.tables[code]
        for allowances in (self._by_device, self._by_address, self._wrong_codes):
            allowances.forget_whole()

    async def keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(min(1.0, self.venue.patience))
            self.sweep(monotonic())

    async def close(self) -> None:
        await self.venue.store.close()
        self.venue.bots.close()
        self.venue.coaches.close()

    async def _table(self, code: str) -> Table:
        if code not in self.tables:
            setup, play, _ = await self.venue.store.load(code)
            self.known_rules.setdefault(rules_key(setup.rules), setup.rules)
            # Someone else may have asked for it in the meantime.
            self.tables.setdefault(code, Table(self.venue, code, setup, play))
        table = self.tables[code]
        table.used_at = monotonic()
        return table


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
