// Friends' tables, as the front page knows them.

import { followed, invitationIn, keepFollowed, linkTo } from "./invitations.js";

export const JOIN_BY = {
  field: "Paste a link",
  otherwise: "Paste the whole link that your friend sent.",
};

/** @param {string} typed */
export function invitedBy(typed) {
  const found = invitationIn(typed);
  return found && { code: found.evening, link: linkTo(found) };
}

/** The latest first. @returns {ListedGame[]} */
export function friendsTables() {
  const games = Object.values(followed()).flatMap((table) => {
    if (!table.listing || table.has_ended) return [];
    const title = table.from ? `${table.from}’s table` : "A friend’s table";
    const forget = () => keepFollowed(table.key, undefined);
    return { ...table.listing, elsewhere: { title, link: linkTo(table), forget } };
  });
  return games.sort((one, other) => other.updated - one.updated);
}
