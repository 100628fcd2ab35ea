// A tiny game that owns its state and its dice, and borrows only Quintain's decisions.
//
//   node duel.mjs [SEED] [COMMAND...]      starts `quintain serve --stdio`, or that command
//   node duel.mjs [SEED] URL               calls a running server, as in http://127.0.0.1:8642/v1
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const [seedGiven = "1", ...where] = process.argv.slice(2);

async function connect() {
  if (where[0]?.startsWith("http")) {
    const headers = { "Content-Type": "application/json" };
    const call = async (name, body) => (await fetch(`${where[0]}/${name}`, { method: "POST", headers, body: JSON.stringify(body) })).json();
    return { call, close() {} };
  }
  const [program, ...start] = where.length ? where : ["quintain"];
  const child = spawn(program, [...start, "serve", "trinakum", "--stdio"], { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  await lines.next(); // it says when it is ready
  async function call(name, body) {
    child.stdin.write(`${JSON.stringify({ call: name, ...body })}\n`);
    const reply = JSON.parse((await lines.next()).value);
    return reply.result ?? reply;
  }
  return { call, close: () => child.stdin.end() };
}

// ---- Our own game: two level 3 Dueleres with hand-axes, and the few rules that we have written.
const DEFENSES = 11, MAX_WOUNDS = 9, STRIKE_BONUS = 6, CUNNING = 2, COUNTER_BONUS = 5, ROUNDS = 30;
const OUR_VERBS = ["end", "decline", "move", "strike", "parry", "counter"];
const fighters = [
  { id: "aoife", team: "red", x: 1, y: 2, wounds: 0, dice: 3, level: "hard" },
  { id: "bran", team: "blue", x: 5, y: 2, wounds: 0, dice: 3, level: "normal", wary: true },
];
const turn = { round: 1, fighter: fighters[0], moved: false };
const winner = () => fighters.find((_, place) => fighters[1 - place].wounds >= MAX_WOUNDS);

let state = Number(seedGiven);
const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;

function roll(fighter, count) {
  fighter.dice -= count;
  const faces = Array.from({ length: count }, () => 1 + Math.floor(6 * random()));
  return { faces, sum: faces.reduce((total, face) => total + face) };
}

function land(attacker, target, { faces, sum }, bonus, needed, canFumble) {
  const hits = sum + bonus >= needed && !(canFumble && sum === 1);
  if (hits) target.wounds += Math.max(1, faces.filter((face) => face === 6).length);
  console.log(`  ${attacker.id} rolls ${faces.join(" + ")} against ${needed}, and ${hits ? "hits" : "misses"}`);
  return hits;
}

// ---- Our state, in Trinakum's terms. All that is left out takes a default.
async function decide(fighter, { attack, mayCounter } = {}) {
  const units = fighters.map((each) => ({
    id: each.id, side: each.team, at: [each.x, each.y], wounds: each.wounds, dice: each.dice,
    archetype: "duelere", level: 3, moves: ["parry", "counter"], gear: ["hand-axe"],
    ...(each === fighter && mayCounter && { may_counter: mayCounter.id }),
  }));
  const position = {
    game: "trinakum", map: Array(5).fill("......."), rounds: ROUNDS, first: "red", round: turn.round, units,
    actor: fighter.id, turn: { unit: turn.fighter.id, moves: turn.moved ? 1 : 0 }, attack,
  };
  const seed = Math.floor(random() * 2 ** 32);
  // `allowed` can also give a character habits: a wary one always parries, and the bot only chooses the dice.
  const allowed = attack && fighter.wary && fighter.dice ? ["parry"] : OUR_VERBS;
  const reply = await quintain.call("decide", { position, level: fighter.level, allowed, seed });
  if (reply.error) throw new Error(reply.error.message);
  console.log(`${fighter.id}: ${reply.decision.name} (${Math.round(100 * reply.chance_of_winning)}% to win)`);
  return reply.decision;
}

async function strike(attacker, target, dice) {
  const rolled = roll(attacker, dice);
  const reaction = await decide(target, { attack: { attacker: attacker.id, manner: "strike", dice, targets: [{ unit: target.id }] } });
  const parry = reaction.verb === "parry" ? roll(target, reaction.dice).sum + CUNNING : 0;
  if (land(attacker, target, rolled, STRIKE_BONUS, DEFENSES + parry, true)) return;
  const answer = await decide(target, { mayCounter: attacker });
  if (answer.verb === "counter") land(target, attacker, roll(target, answer.dice), COUNTER_BONUS, DEFENSES, false);
}

const quintain = await connect();
while (!winner() && turn.round <= ROUNDS) {
  const { fighter } = turn, foe = fighters.find((each) => each !== fighter), decision = await decide(fighter);
  if (decision.verb === "move") [[fighter.x, fighter.y], turn.moved] = [decision.destination, true];
  else if (decision.verb === "strike") await strike(fighter, fighters.find(({ id }) => id === decision.target), decision.dice);
  else {
    Object.assign(turn, { round: turn.round + (foe === fighters[0]), fighter: foe, moved: false });
    foe.dice = 3;
  }
}
console.log(winner() ? `${winner().id} wins in round ${turn.round}.` : "A draw.");
quintain.close();
