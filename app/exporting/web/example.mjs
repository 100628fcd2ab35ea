// Plays one fight between two bots, and tells it. Run it with: node example.mjs [SCENARIO] [SEED]
import { load } from "./index.js";

const [scenario, seed = "1"] = process.argv.slice(2);
const game = await load();
const fight = game.start({ scenario, seed: Number(seed) });
fight.events.forEach((event) => console.log(event.text));

for (let turn = 0; !fight.result; turn++) {
  const level = fight.side === "red" ? "hard" : "normal";
  fight.playTurn({ level, seed: turn }).events.forEach((event) => console.log(event.text));
}
console.log(fight.result === "draw" ? "It is a draw." : `The ${fight.result} side wins in round ${fight.round}.`);
