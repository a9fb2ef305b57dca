// How a guest and a host know each other, whoever the broker has put in between.
//
// An invitation holds the host's public key. The broker learns only a hash of it, so the key is
// also the secret that lets a guest in. Both proofs cover the fingerprints of the certificates at
// the two ends of the connection, so neither is of any use on another connection.

import { newSecret, toBytes, toText } from "./invitations.js";

const CURVE = { name: "ECDSA", namedCurve: "P-256" };
const SIGNING = { name: "ECDSA", hash: "SHA-256" };
const HMAC = { name: "HMAC", hash: "SHA-256" };

/** @param {string} evening @param {string} from @returns {Promise<OwnInvitation>} */
export async function newInvitation(evening, from) {
  const { publicKey, privateKey } = await crypto.subtle.generateKey(CURVE, true, ["sign"]);
  const key = toText(await crypto.subtle.exportKey("raw", publicKey));
  const signer = await crypto.subtle.exportKey("jwk", privateKey);
  return { evening, key, from, signer, brokerToken: newSecret() };
}

/** The host's name at the broker, which allows few characters. @param {Invitation} invitation */
export async function brokerId({ key }) {
  const hash = new BigUint64Array(await crypto.subtle.digest("SHA-256", toBytes(key)));
  return `timebandits-${hash[0].toString(36)}-${hash[1].toString(36)}`;
}

/** Every one that it names, so that a true one cannot hide a false one. @param {string} sdp */
const fingerprints = (sdp) =>
  [...new Set(sdp.toLowerCase().match(/(?<=^a=fingerprint:).*$/gm))].sort();

/** @param {RTCPeerConnection} link @param {"host" | "guest"} side the one that this page is */
export async function bothEnds(link, side) {
  // A channel can open just before the page is told that the answer has been taken in.
  while (!link.currentRemoteDescription)
    await new Promise((resolve) => link.addEventListener("signalingstatechange", resolve));
  // Not `remoteDescription`, which a late offer from the broker would replace.
  const ends = [link.currentLocalDescription, link.currentRemoteDescription].map((description) =>
    fingerprints(description?.sdp ?? ""),
  );
  if (ends.some((end) => !end.length)) throw new Error("The connection has no fingerprint.");
  return new TextEncoder().encode(JSON.stringify(side === "host" ? ends : ends.reverse()));
}

/** @param {Invitation} invitation */
const asSecret = ({ key }) =>
  crypto.subtle.importKey("raw", toBytes(key), HMAC, false, ["sign", "verify"]);

/** @param {Invitation} invitation @param {BufferSource} ends */
export const guestsProof = async (invitation, ends) =>
  toText(await crypto.subtle.sign(HMAC, await asSecret(invitation), ends));

/** @param {Invitation} invitation @param {BufferSource} ends @param {string} proof */
export const isInvited = async (invitation, ends, proof) =>
  crypto.subtle.verify(HMAC, await asSecret(invitation), toBytes(proof), ends);

/** Only for the invited: a signature gives the key away. @param {OwnInvitation} invitation @param {BufferSource} ends */
export async function hostsProof({ signer }, ends) {
  const key = await crypto.subtle.importKey("jwk", signer, CURVE, false, ["sign"]);
  return toText(await crypto.subtle.sign(SIGNING, key, ends));
}

/** @param {Invitation} invitation @param {BufferSource} ends @param {string} proof */
export async function isTheHost(invitation, ends, proof) {
  const key = await crypto.subtle.importKey("raw", toBytes(invitation.key), CURVE, false, [
    "verify",
  ]);
  return crypto.subtle.verify(SIGNING, key, toBytes(proof), ends);
}
