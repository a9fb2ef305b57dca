// Callers that speak the channel's frames themselves, on a blank page. `folder` has the scripts.

/** A guest with no page. `heard` has every frame that it was sent after the welcome. */
window.bareGuest = async (folder, link, token, code) => {
  const { dial } = await import(`${folder}/dialling.js`);
  const { invitationIn } = await import(`${folder}/invitations.js`);
  const guest = { heard: [], ended: false, asked: 0 };
  let wake = () => {};
  const hear = (frame) => wake(guest.heard.push(frame));
  const end = () => wake(Object.assign(guest, { ended: true }));
  const until = async (find) => {
    while (!guest.heard.some(find) && !guest.ended) await new Promise((it) => (wake = it));
    return guest.heard.find(find);
  };
  for (let tries = 0; !guest.channel; tries++) {
    // The host may not have reached the broker yet.
    const made = await dial(invitationIn(link), hear, () => guest.channel && end()).catch((no) =>
      no.why === "away" && tries < 5 ? {} : Promise.reject(no),
    );
    Object.assign(guest, made);
  }
  guest.channel.say("enter", token);
  guest.channel.say("open", 1, code, true);
  guest.send = async (command) => {
    const id = ++guest.asked;
    guest.channel.say("receive", 1, JSON.stringify({ ...command, id }));
    return (await until(([name, , text]) => name === "deliver" && JSON.parse(text).id === id))?.[2];
  };
  guest.get = async (path) => {
    const id = ++guest.asked;
    guest.channel.say("get", id, path);
    return (await until(([name, to]) => name === "result" && to === id))?.[2];
  };
  await guest.send({ type: "ping" });
  return guest;
};

/** What the true host says to someone with the link, and the fingerprints that it signs. */
window.overhearWelcome = async (folder, link) => {
  const { channelOver, newPeer, RAW } = await import(`${folder}/channel.js`);
  const { bothEnds, brokerId, guestsProof } = await import(`${folder}/proofs.js`);
  const invitation = (await import(`${folder}/invitations.js`)).invitationIn(link);
  const peer = await newPeer("impostor", "token");
  await new Promise((opened) => peer.on("open", opened));
  const connection = peer.connect(await brokerId(invitation), RAW);
  return new Promise((resolve) => {
    const sdp = () => connection.peerConnection.remoteDescription.sdp;
    const hear = (welcome) => resolve({ welcome, fingerprint: sdp().match(/a=fingerprint.*/)[0] });
    const channel = channelOver(connection, 1e6, hear, () => {});
    connection.on("open", async () => {
      const proof = await guestsProof(
        invitation,
        await bothEnds(connection.peerConnection, "guest"),
      );
      channel.say("knock", proof, 1);
    });
  });
};

/** Takes the host's id, names the host's fingerprint beside its own, and passes the welcome on. */
window.poseAsHost = async (folder, link, { welcome, fingerprint }) => {
  const { channelOver, newPeer } = await import(`${folder}/channel.js`);
  const invitation = (await import(`${folder}/invitations.js`)).invitationIn(link);
  const id = await (await import(`${folder}/proofs.js`)).brokerId(invitation);
  const peer = await newPeer(id, "token");
  window.learned = [];
  const send = peer.socket.send.bind(peer.socket);
  peer.socket.send = (message) => {
    if (message.type === "ANSWER") {
      const sdp = message.payload.sdp.sdp.replace("t=0 0", `t=0 0\r\n${fingerprint}`);
      message.payload.sdp = { type: "answer", sdp };
    }
    send(message);
  };
  peer.on("connection", (connection) => {
    const hear = (frame) => window.learned.push(frame) && channel.say(...welcome);
    const channel = channelOver(connection, 1e6, hear, () => {});
  });
  await new Promise((opened) => peer.on("open", opened));
  window.stopPosing = () => peer.destroy();
};
