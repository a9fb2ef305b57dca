// A card game with a state like that of Time Bandits: 83 named cards, hidden hands and deck,
// and open piles. Its rules cost next to nothing, so what is measured is boardgame.io itself.
const http = require("node:http");
const { INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Server } = require("boardgame.io/server");

const cards = JSON.parse(process.argv[2]);
const dir = process.argv[3]; // for its on-disk store, which does not sync

const game = {
  name: "cards",
  disableUndo: true, // in its favour: it keeps no earlier states
  setup({ ctx, random }) {
    const deck = random.Shuffle(cards);
    const hands = ctx.playOrder.map(() => deck.splice(0, 4));
    const players = ctx.playOrder.map(() => ({ crew: [], treasures: [], location: null, misses: 0 }));
    return { deck, hands, players, discards: [] };
  },
  playerView: ({ G, playerID }) => ({
    ...G,
    deck: G.deck.length,
    hands: G.hands.map((hand, seat) => (String(seat) === playerID ? hand : hand.length)),
  }),
  turn: { minMoves: 1, maxMoves: 2 },
  moves: {
    play({ G, ctx, playerID }, index) {
      const hand = G.hands[playerID];
      if (!(index in hand)) return INVALID_MOVE;
      const [card] = hand.splice(index, 1);
      const { crew, treasures } = G.players[playerID];
      ([crew, treasures][G.deck.length % 7] ?? G.discards).push(card);
      hand.push(G.deck.pop());
    },
  },
  endIf: ({ G }) => G.deck.length === 0,
};

// It has no option for the address to listen on, and would otherwise take them all.
const listen = http.Server.prototype.listen;
http.Server.prototype.listen = function (port, ready) {
  return listen.call(this, port, "127.0.0.1", ready);
};

Server({ games: [game], origins: false, db: dir && new FlatFile({ dir }) })
  .run(0)
  .then(({ appServer }) => {
    // In its favour: its scan for expired files can read one half written, and end the process.
    if (dir) require("node-persist").defaultInstance.stopExpiredKeysInterval();
    console.log(`http://127.0.0.1:${appServer.address().port}`);
  });
