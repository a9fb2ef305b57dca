// The type check fails here if the site lacks something that the server's host.js exports.

import type * as server from "../../../../web/static/js/common/host.js";
import * as site from "./host.js";

site satisfies Omit<typeof server, "hasNetwork" | "frontLink" | "JOIN_BY">;
