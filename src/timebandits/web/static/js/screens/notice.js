// When there is no table to show, or no line to it: why, and a way to try again.

import { connect } from "../board/socket.js";
import { change, onChange, screen, state } from "../board/state.js";
import { $, fill, h } from "../common/dom.js";
import { trouble } from "../common/trouble.js";

function tryAgain() {
  change({ refusal: "", trouble: "" });
  connect();
}

onChange(() => {
  const cause = state.refusal || state.trouble;
  const inSight = screen() === "notice";
  fill($("notice-text"), inSight && [cause], () =>
    cause ? trouble(cause, tryAgain) : h("p", { role: "status" }, "Unrolling the map…"),
  );
  $("offline").hidden = state.online || inSight;
  $("seat-is-safe").hidden = !state.table?.seats.some((seat) => seat.mine);
  fill($("offline-cause"), cause, (text) => text);
});
