"""A creature's attacks and other actions."""

import re
from itertools import combinations, combinations_with_replacement, product

from quintain.envs.games.fifth_edition.srd.phrases import DAMAGE, Keys, dice_in, merged, name_of, plain, read_effects

ATTACK = re.compile(
    rf"(?P<how>melee|ranged|melee or ranged) (?P<what>weapon|spell) attack: \+(?P<to_hit>\d+) to hit[^,]*, "
    rf"(?:reach (?P<reach>\d+) ?ft)?(?: or |, )?(?:ranged? (?P<range>\d+)(?: ft)?(?:/(?P<long>\d+))? ?(?:ft)?)?"
    r",? (?P<whom>[^:]*)\. "
    rf"hit:? (?P<hit>{DAMAGE})?(?P<rest>.*)"
)
OTHER_DAMAGE = re.compile(
    rf"(?: in melee)?,? or (?P<dice>{DAMAGE}) "
    r"(?P<when>at range|if used with two hands(?: to make a melee attack)?"
    r"|if the swarm has half of its hit points or fewer)"
)
EXTRA = re.compile(rf",? plus ({DAMAGE})")
ANY_TARGET = re.compile(r"one (target|creature)( in the swarm's space)?")
COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
# The JSON drops these from the names of the actions.
RECHARGES = {
    "ankheg acid-spray": 6,
    "dust-mephit blinding-breath": 6,
    "ice-mephit frost-breath": 6,
    "steam-mephit steam-breath": 6,
    "gorgon petrifying-breath": 5,
    "ettercap web": 5,
    "giant-spider web": 5,
}
# Where a Multiattack's words follow no pattern.
ROUTINES = {
    "bandit-captain": ["scimitar, scimitar, dagger", "thrown-dagger, thrown-dagger"],
    "barbed-devil": ["tail, claw, claw", "hurl-flame, hurl-flame"],
    "centaur": ["pike, hooves", "longbow, longbow"],
    "manticore": ["bite, claw, claw", "tail-spike, tail-spike, tail-spike"],
    "veteran": ["longsword, longsword, shortsword"],
    "half-red-dragon-veteran": ["longsword, longsword, shortsword"],
    "wight": ["longsword, longsword", "longsword, life-drain", "longbow, longbow"],
    "werebear": ["claw, claw", "greataxe, greataxe"],
    "wereboar": ["maul, maul", "maul, tusks"],
    "wererat": [
        "shortsword, shortsword",
        "shortsword, bite",
        "shortsword, hand-crossbow",
        "hand-crossbow, hand-crossbow",
        "hand-crossbow, bite",
    ],
    "weretiger": ["scimitar, scimitar", "longbow, longbow", "claw, claw"],
    "werewolf": ["bite, claws"],
    "vampire-spawn": ["claws, claws", "claws, bite"],
}
FORM_ONLY_ATTACKS = {"werewolf": ["spear", "thrown-spear"]}  # a lycanthrope fights in its hybrid form
UNFELT_ACTIONS = ("read-thoughts", "heart-sight", "illusory-appearance", "shriek", "nightmare-haunting", "ink-cloud")


def limits(owner: str, name: str, row: Keys) -> Keys:
    recharge = row["uses_param"] if row["uses_type"] == "RECHARGE_ON_ROLL" else RECHARGES.get(f"{owner} {name}")
    return {"recharge": recharge} if recharge else {"uses": row["uses_param"] or 1} if row["uses_type"] else {}


def read_attack(name: str, text: str, has_free_hand: bool) -> tuple[dict[str, Keys], bool]:
    """One that can be thrown is two attacks. Also says whether all of it was understood."""
    if not (found := ATTACK.fullmatch(text)):
        return {}, False
    hit = thrown = dice_in(found["hit"]) if found["hit"] else ""
    rest, keys = (
        found["rest"],
        dict[str, object](to_hit=int(found["to_hit"]), tags=["spell-attack"] * (found["what"] == "spell")),
    )
    if other := OTHER_DAMAGE.match(rest):
        rest, when = rest[other.end() :], other["when"]
        thrown = dice_in(other["dice"]) if when == "at range" else thrown
        hit = dice_in(other["dice"]) if "two hands" in when and has_free_hand else hit
        keys = merged(keys, {"tags": ["swarming"] * ("swarm" in when)})
    if extra := EXTRA.match(rest):
        rest, hit, thrown = rest[extra.end() :], f"{hit} + {dice_in(extra[1])}", f"{thrown} + {dice_in(extra[1])}"
    effects, is_whole = read_effects(rest)
    keys = merged(
        keys,
        effects if is_whole or not hit or "save" not in effects or {"damage", "conditions"} & effects.keys() else {},
    )
    aims = {"one prone creature": ["on-prone"], "one target not grappled by the crocodile": ["on-unheld"]}
    keys = merged(keys, {"tags": aims.get(found["whom"], [])})
    if not (hit or "conditions" in keys):
        return {}, False
    melee, ranged = (
        {"reach": max(5, int(found["reach"] or 5))},
        {"range": found["range"], "long_range": found["long"] or 0},
    )
    attacks = {name: keys | {"hit": hit} | (ranged if found["how"] == "ranged" else melee)}
    if found["how"] == "melee or ranged":
        attacks[f"thrown-{name}"] = keys | {"hit": thrown} | ranged
    return attacks, is_whole and (found["whom"] in aims or bool(ANY_TARGET.fullmatch(found["whom"])))


def read_features(name: str, text: str) -> dict[str, Keys | None]:
    """Each is None if it was not understood. Breath weapons are several that share their use."""
    if found := re.match(r"the \w+ adds (\d+) to its ac against one melee attack", text):
        return {name: {"cost": "reaction", "aim": "self", "special": "parry", "amount": int(found[1])}}
    if name == "invisibility" and re.match(
        r"the \w+ magically turns invisible until it attacks( or casts a spell)?,", text
    ):
        ends = ["attacking", *["casting"] * ("casts a spell" in text)]
        return {name: {"aim": "self", "conditions": ["invisible"], "ends": ends, "tags": ["concentration", "magical"]}}
    _, *breaths = re.split(r"(?:- )?(\w+ breath)\. ", text) if name == "breath-weapons" else [text]
    parts = dict(zip(map(name_of, breaths[::2]), breaths[1::2], strict=True)) or {name: text}
    features: dict[str, Keys | None] = {}
    for part, words in parts.items():
        keys, is_whole = read_effects(words)
        features[part] = keys | ({"resource": "breath"} if breaths else {}) if is_whole and "area" in keys else None
    return features


def read_multiattack(owner: str, text: str, attacks: dict[str, Keys]) -> tuple[list[str], bool]:
    """Each way to take it, and whether all of it was understood."""
    if owner in ROUTINES:
        return ROUTINES[owner], True
    text = re.sub(r"the \w+ can use its frightful presence\. it then", "it", text)
    found = re.match(r"[\w ]+? makes (\w+) (.*?)(?:\. (.+)|\.)$", text)
    routines = _routines(COUNTS.get(found[1], 0), found[2], attacks) if found else []
    return [", ".join(each) for each in routines], bool(routines and found and not found[3])


def _routines(count: int, words: str, attacks: dict[str, Keys]) -> list[tuple[str, ...]]:
    melee = [name for name, keys in attacks.items() if "reach" in keys]
    ranged = [name for name in attacks if name not in melee]
    if found := re.fullmatch(r"melee attacks(?: or (\w+) ranged attacks)?", words):
        shots = combinations_with_replacement(ranged, COUNTS[found[1]]) if found[1] else ()
        return [*combinations_with_replacement(melee, count), *shots]
    if words == "melee attacks, each one with a different weapon":
        return list(combinations(melee, count))
    if found := re.fullmatch(r"(?:melee )?attacks: (.*)", words):
        parts = re.findall(r"(\w+) (?:with its|to) ([\w ]+?)(?:,? and |, |$)", found[1])
    else:
        parts = re.findall(
            r"(?:^|and )(\w+ )?([\w ]+?) attacks?(?: |$)",
            f"{next((word for word, each in COUNTS.items() if each == count), '')} {words}",
        )
    slots = [
        [_attack_named(each, attacks) for each in names.split(" or ")]
        for number, names in parts
        for _ in range(COUNTS.get(number.strip(), 0))
    ]
    return list(product(*slots)) if len(slots) >= max(count, 2) and all(map(all, slots)) else []


def _attack_named(words: str, attacks: dict[str, Keys]) -> str:
    name = name_of(words)
    return next((each for each in (name, name.removesuffix("s"), f"{name}s") if each in attacks), "")


def read_actions(owner: str, rows: list[Keys], has_free_hand: bool) -> Keys:
    attacks: dict[str, Keys] = {}
    features: dict[str, Keys] = {}
    left_out, routines = list[str](), list[str]()
    for row in rows:
        name, text = name_of(re.sub(r" \(.*\)", "", row["name"])), plain(row["desc"])
        if row["action_type"].startswith("LEGENDARY"):
            left_out.append("legendary actions")
        elif " attack: " in text[:40] and not name.startswith("variant"):
            found, is_whole = read_attack(name, text, has_free_hand)
            attacks |= {each: keys | limits(owner, name, row) for each, keys in found.items()}
            left_out += [] if is_whole else [f"part of {name}" if found else name]
        elif name != "multiattack" and not name.startswith("variant") and name not in UNFELT_ACTIONS:
            for each, keys in read_features(name, text).items():
                features |= {each: keys | limits(owner, name, row)} if keys else {}
                left_out += [each] * (keys is None)
    attacks = {name: keys for name, keys in attacks.items() if name not in FORM_ONLY_ATTACKS.get(owner, ())}
    for row in (row for row in rows if row["name"].startswith("Multiattack")):
        routines, is_whole = read_multiattack(owner, plain(row["desc"]), attacks)
        left_out += [] if is_whole else ["part of multiattack" if routines else "multiattack"]
    return {"attacks": attacks, "features": features, "multiattack": routines, "left_out": left_out}
