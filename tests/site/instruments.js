// Loaded into every page of the site under test. It notes what tests/browser notes of a socket.

window.workers = [];
window.latest = {}; // the last message of each type

window.Worker = class extends Worker {
  constructor(address, options) {
    super(address, options);
    window.workers.push(String(address).split("/").at(-1));
    this.addEventListener("message", ({ data }) => {
      const message = data.name === "deliver" && JSON.parse(data.values[1]);
      if (message) window.latest[message.type] = message;
    });
  }

  postMessage(message) {
    // As if its networks never came.
    if (window.uncoached && message.values?.[0]?.["thinking.xz"]) {
      this.terminate();
      this.postMessage = () => {};
      return this.dispatchEvent(new MessageEvent("message", { data: { id: message.id } }));
    }
    if (message.values?.[0] === "receive") window.sent.push(JSON.parse(message.values[2]));
    super.postMessage(message);
  }
};
