type Peer = import("peerjs").Peer;
type DataConnection = import("peerjs").DataConnection;

interface Invitation {
  /** The code of the evening's first table. */
  evening: string;
  /** The host's public key. */
  key: string;
  /** The host's name. */
  from: string;
}

interface OwnInvitation extends Invitation {
  signer: JsonWebKey;
  brokerToken: string;
}

/** What a guest keeps of a table in a friend's browser. */
interface FriendsTable extends Invitation {
  /** The guest's secret, which holds their seats for this evening alone. */
  token: string;
  has_finished?: boolean;
  /** The host has ended the invitation. */
  has_ended?: boolean;
  listing?: ListingInfo;
}

/** From the other browser, so its parts may be anything. */
type Frame = Python[];

interface Channel {
  say(...frame: Frame): void;
  /** Bytes that wait to be sent. */
  backlog(): number;
  close(): void;
}

interface Welcome {
  version: number;
  host: string;
  rule_sets: RulesInfo[];
}

interface Reception {
  invitation: OwnInvitation;
  state: "opening" | "open" | "no broker" | "taken" | "elsewhere";
  /** A guest has called from a later release. */
  outdated: boolean;
  /** Makes this tab the one that hosts. */
  wake(): void;
  rename(host: string): void;
  /** For good, and the guests are told. */
  close(): void;
}

/** build/friends.py writes these. */
interface FriendsSettings {
  version: number;
  broker: { host: string; port: number; path: string; secure: boolean; key: string };
  ice_servers: RTCIceServer[];
  /** The hosts of those two, for people to read. */
  services: string[];
  limits: { guests: number; message: number; messages: number; backlog: number };
}
