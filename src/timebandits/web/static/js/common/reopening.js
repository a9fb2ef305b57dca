// The server was open to the Wi-Fi when it stopped, and phones may be waiting for it.

import { api } from "./api.js";
import { setCalls } from "./calls.js";
import { toast } from "./overlays.js";

/** @param {WaysInInfo | null} host @param {string | null} port the host's own */
export function offerToReopen(host, port) {
  if (!host?.reopen_wifi || !port) return setCalls("wifi", []);
  const reopen = async () => {
    const { address } = await api.asHost(port, "wifi");
    setCalls("wifi", []);
    toast(`Friends join at ${address}`);
  };
  setCalls("wifi", [
    {
      text: "This server was open to the Wi-Fi when it stopped, and a game is unfinished.",
      answers: [["Open to the Wi-Fi again", reopen]],
      dismiss: () => api.asHost(port, "wifi/not-now"),
    },
  ]);
}
