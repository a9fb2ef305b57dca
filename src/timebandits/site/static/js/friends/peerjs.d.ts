// build/friends.py writes the module that this describes.

export { Peer } from "peerjs";
