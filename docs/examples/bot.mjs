// A Soliracer bot that knows no rules: it picks from the legal moves that the server lists.
// Run it with Node 22 or newer: node bot.mjs ws://127.0.0.1:8765/ws CODE
const [url, race] = process.argv.slice(2);
const socket = new WebSocket(url);
let nextId = 1;
let answeredSeq = -1;

function send(type, fields) {
  socket.send(JSON.stringify({ type, id: nextId++, ...fields }));
}

// None of these moves can be taken back by another, so the game always comes to an end.
function choose({ legal }) {
  const first = (pattern) => legal.find((move) => pattern.test(move));
  return first(/-f$/) ?? first(/^w-/) ?? first(/^d$/);
}

function finish(line, status) {
  console.log(line);
  process.exit(status);
}

function onBoard(board) {
  if (board.status !== "playing") finish(`${board.status} with ${board.view.score} cards`, 0);
  if (board.seq <= answeredSeq) return; // The same board can come twice, as a reply and an event.
  answeredSeq = board.seq;
  const move = choose(board);
  if (move) send("move", { race, seq: board.seq, moves: [move] });
  else send("resign", { race });
}

socket.onopen = () => send("hello", { protocol: 1, name: "JavaScript bot", bot: true });
socket.onclose = socket.onerror = () => finish(`No connection to ${url}.`, 1);
socket.onmessage = ({ data }) => {
  const message = JSON.parse(data);
  const joined = message.type === "race" && message.id === 2;
  if (message.type === "welcome") send("join", { race });
  else if (joined) send(message.mode === "open" ? "start" : "ready", { race });
  else if (message.type === "board") onBoard(message);
  // After not_running, a board follows to tell how the attempt ended.
  else if (message.type === "error" && message.code !== "not_running") finish(message.message, 1);
};
