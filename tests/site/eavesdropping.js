// Added to board/socket.js. It logs what passes on the line, for tests/browser/line.py.

globalThis.overheard = (open) => {
  return (...given) => {
    const socket = open(...given);
    const send = socket.send.bind(socket);
    console.debug("line opened");
    socket.send = (text) => {
      console.debug(`line sent ${text}`);
      send(text);
    };
    // By then, the page is listening.
    queueMicrotask(() => {
      const take = socket.onmessage;
      socket.onmessage = (event) => {
        console.debug(`line received ${event.data}`);
        take(event);
      };
    });
    return socket;
  };
};
