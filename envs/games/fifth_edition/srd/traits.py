"""A creature's traits and spells."""

import re

from quintain.envs.games.fifth_edition.characters import modifier
from quintain.envs.games.fifth_edition.classes import RECKLESS_ATTACK
from quintain.envs.games.fifth_edition.sheets import HIGHEST_SLOT
from quintain.envs.games.fifth_edition.srd.phrases import (
    DAMAGE,
    FEET,
    ROLLED,
    Keys,
    dice_in,
    name_of,
    plain,
    read_effects,
)
from quintain.envs.games.fifth_edition.stock import stock

# None of these can come up in a fight on level ground with no lighting, or else it is in the numbers already.
UNFELT_TRAITS = str.split("""
    amorphous amphibious beast-of-burden blind-senses brute confer-fire-resistance devils-sight echolocation ephemeral
    ethereal-sight false-appearance heated-weapons hellish-rejuvenation hold-breath ignited-illumination illumination
    immutable-form iron-scent labyrinthine-recall limited-amphibiousness limited-telepathy mimicry running-leap
    sense-magic shadow-stealth shark-telepathy shielded-mind siege-monster snow-camouflage
    speak-with-beasts-and-plants spider-climb standing-leap stone-camouflage sunlight-sensitivity sunlight-weakness
    telepathic-bond treasure-sense underwater-camouflage variable-illumination water-breathing web-sense
    antimagic-susceptibility wakeful
""")
UNFELT_SPELLS = str.split("""
    animal-messenger create-food-and-water dancing-lights detect-evil-and-good detect-magic detect-thoughts
    disguise-self dream druidcraft geas identify light locate-object mending nondetection prestidigitation scrying
    speak-with-animals thaumaturgy mage-hand
""")
AS_NAMED = str.split("""
    ambusher blood-frenzy cunning-action flyby gnome-cunning grappler magic-resistance nimble-escape pack-tactics
    rampage undead-fortitude web-walker
""")
TWO_HEADS = ["blinded", "charmed", "frightened", "stunned", "unconscious"]
FIXED: dict[str, Keys] = {
    "aggressive": {"features": {"aggressive": {"cost": "bonus", "aim": "self", "special": "rush"}}},
    "brave": {"brave_against": ["frightened"]},
    "dark-devotion": {"brave_against": ["charmed", "frightened"]},
    "fey-ancestry": {"brave_against": ["charmed"], "traits": ["sleepless"]},
    "lightning-absorption": {"absorbs": ["lightning"]},
    "reckless": {"features": {"reckless-attack": RECKLESS_ATTACK}},
    "sure-footed": {"brave_against": ["prone"]},
    "swarm": {"traits": ["swarm"]},
    "two-headed": {"brave_against": TWO_HEADS, "traits": ["keen-senses"]},
    "two-heads": {"brave_against": TWO_HEADS, "traits": ["keen-senses"]},
}
EXTRA_D6S = ("sneak-attack", "martial-advantage", "surprise-attack")
CHARGE = re.compile(
    rf"if the [\w ]+ moves at least {FEET} straight toward a \w+ and then hits it with "
    r"(?:an?|its) (\w+)(?: attack)? on the same turn, "
    rf"(?:the target takes an extra (?P<extra>{ROLLED})(?: \w+)? damage)?(?P<rest>.*?)"
    r"(?:if the target is prone, the [\w -]+ can make (?:one|another) "
    r"(?:(?P<next>\w+) attack|attack with its (?P<also>\w+)) against it as a bonus action\.)?"
)


def read_trait(title: str, desc: str, keys: Keys) -> Keys:
    """What it adds to a creature that has those keys. Some traits change its attacks in place."""
    name, text = name_of(re.sub(r" \(.*\)", "", title)), plain(desc)
    is_optional = name.startswith("variant") or "coven" in title.lower()
    is_disguise = name == "shapechanger" and "its statistics, other than its size, are the same" in text
    if name in UNFELT_TRAITS or is_optional or (is_disguise and "hybrid" not in text):
        return {}
    if name in AS_NAMED or name.startswith("keen-"):
        return {"traits": [name if name in AS_NAMED else "keen-senses"]}
    if name in FIXED:
        return FIXED[name]
    if name in EXTRA_D6S and (found := re.search(r"\((\d+)d6\)", text)):
        _tag_attacks(keys, "sneaky" * (name == "sneak-attack"))
        return {name.replace("-", "_"): int(found[1])}
    if name == "magic-weapons":
        _tag_attacks(keys, "magical")
        return {}
    if name == "tail-spike-regrowth":
        keys["attacks"]["tail-spike"]["uses"] = 24
        return {}
    if name == "relentless" and (found := re.search(r"takes (\d+) damage or less", text)):
        return {"relentless": int(found[1])}
    if name in ("heated-body", "barbed-hide") and (found := re.search(DAMAGE, text)):
        return {name.replace("-", "_"): dice_in(found[0])}
    if name == "death-burst" and (burst := read_effects(text))[1]:
        return {"features": {name: burst[0]}}
    if name == "regeneration" and (found := re.match(r"the \w+ regains (\d+) hit points", text)):
        return _regeneration(int(found[1]), text)
    if name.endswith("spellcasting"):
        return _spellcasting(title, desc, keys)
    return {} if (found := CHARGE.fullmatch(text)) and _add_charge(found, keys["attacks"]) else {"left_out": [name]}


def _tag_attacks(keys: Keys, tag: str) -> None:
    for attack in keys["attacks"].values():
        attack["tags"] = [*attack["tags"], *[tag] * bool(tag)]


def _regeneration(amount: int, text: str) -> Keys:
    stopped = re.search(r"takes (\w+)(?: or (\w+))? damage", text)
    return {
        "regeneration": amount,
        "stops_regeneration": [kind for kind in stopped.groups() if kind] if stopped else [],
        "traits": ["undying"] * ("dies only if" in text),
    }


def _add_charge(found: re.Match[str], attacks: dict[str, Keys]) -> bool:
    def named(word: str) -> str:
        return next((each for each in (word, f"{word}s", word.removesuffix("s")) if each in attacks), "")

    effects, is_whole = read_effects(found["rest"])
    if not (is_whole and (name := named(found[2]))):
        return False
    extra = dice_in(f"{found['extra']} {attacks[name]['hit'].split()[1]} damage") if found["extra"] else ""
    attacks[name]["charge"] = effects | {
        "feet": found[1],
        "hit": extra,
        "follow_up": named(found["next"] or found["also"] or ""),
    }
    return True


def _spellcasting(title: str, desc: str, creature: Keys) -> Keys:
    text, is_innate = plain(desc), "innate" in title.lower()
    ability = re.search(r"ability is (\w+)", text)
    bonus = modifier(creature[ability[1]]) if ability else 0
    dc, level = re.search(r"spell save dc (\d+)", text), re.search(r"(\d+)\w\w-level spellcaster", text)
    keys: Keys = {
        "spell_dc": int(dc[1]) if dc else 10 + bonus,
        "spell_modifier": bonus,
        "caster_level": int(level[1]) if level else 1,
    }
    keys |= {"spell_to_hit": keys["spell_dc"] - 8, "spells": [], "innate": {}, "slots": [], "left_out": []}
    lines = [plain(line) for line in desc.splitlines()[1:] if re.search(r"(will|day|slots?)[\w )]*:", line)]
    if single := re.search(r"innately cast _([\w ]+)_", desc):
        lines = [f"1/day: {single[1]}"]
    for heading, _, listed in (line.partition(":") for line in lines):
        uses, slots = re.match(r"(\d+)/day", heading), re.match(r"(\d)\w\w level \((\d) slot", heading)
        keys["slots"] += [int(slots[2])] if slots and int(slots[1]) <= HIGHEST_SLOT else []
        keys["left_out"] += ["slots above level 3"] if slots and int(slots[1]) > HIGHEST_SLOT else []
        for name in map(name_of, re.sub(r"\(.*?\)", "", listed).split(",")):
            if name not in stock("spells"):
                keys["left_out"] += [name] * (name not in UNFELT_SPELLS)
            elif is_innate:
                keys["innate"][name] = int(uses[1]) if uses else 0
            else:
                keys["spells"].append(name)
    return keys
