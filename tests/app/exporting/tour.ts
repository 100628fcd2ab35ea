// Every call, on the package or on a server. It must compile, and so must not each line that expects an error.
import { connect, load, QuintainError, type Game } from "quintain-trinakum";

export async function tour(address?: string) {
  const game: Game<boolean> = address ? await connect(address) : await load();
  const units = [
    { id: "aoife", side: "red", at: [1, 1], archetype: "duelere", meta: "t-1" },
    { id: "ogre", side: "blue", role: "monster", defenses: 8, max_wounds: 12 },
  ] as const;
  const fight = await game.start({ seed: 3, scenario: { map: ["....", "....", "...."], units } });
  const [other, before] = [await game.start({ seed: 3 }), JSON.stringify(fight.copy())];
  const decision = (await fight.decide({ level: "hard", seed: 1 })).decision;
  const chances = (await fight.odds(decision)).map((outcome) => outcome.fraction);
  await fight.apply(decision);
  await Promise.all([fight.set({ units: { ogre: { wounds: 3 } } }), fight.set({ units: { aoife: { wounds: 1 } } })]);
  const wounds = (await game.open(fight)).position.units.map((unit) => unit.wounds);
  await (await game.open({ units })).decide({ allowed: ["end", ...fight.legal] });
  const { stock_used } = await fight.playTurn({ level: "easy", seed: 1, stock: { 6: Array(40).fill(4) } });
  const refused = await Promise.resolve()
    .then(() => fight.apply("dance"))
    .catch((error) => error instanceof QuintainError && error.fields);
  const reopened = await game.open(JSON.parse(JSON.stringify(fight)));
  await reopened.playOn({ bots: { red: "normal", blue: "plain" }, seed: 2 });
  const apart = other.round === 1 && JSON.stringify(await game.open(JSON.parse(before))).length > 0 && !fight.result;
  const told = reopened.events.map((event) => event.text);
  return { wounds, decision, chances, stock_used, refused, apart, told, token: reopened.position.units[0].meta };
}

export function mistakes(game: Game) {
  const fight = game.start();
  const wounds: number = fight.position.units[0].wounds;
  // @ts-expect-error
  fight.set({ units: { ogre: { wonds: wounds } } });
  // @ts-expect-error
  fight.set({ units: { ogre: { health: "poorly" } } });
  // @ts-expect-error
  fight.playOn({ bots: { bleu: "hard" } });
  // @ts-expect-error
  game.open({ units: [{ side: "green" }] });
}
