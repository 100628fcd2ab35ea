"""A way to play each of the open plants. None leaves the decision to `plain`."""

from witnessing import Place, Unit, View, gap

from quintain import Fight

DOOR = (3, 3)


def trip_then_finish(fight: Fight) -> str | None:
    view = View(fight)
    me, rogues = view.me, [ally for ally in view.allies if "finish" in ally["feats"]]
    if not me["actions"] or not rogues:
        return None
    prone = sorted((foe for foe in view.foes if foe["prone"]), key=lambda foe: gap(foe["at"], me["at"]))
    if me in rogues and prone:
        return view.on("finish", prone) or view.toward(prone[0]["at"])
    if "trip" not in me["feats"]:
        return None
    fresh = [foe for foe in view.foes if not foe["prone"] and foe["hp"] > 7]
    return view.on("trip", sorted(fresh, key=lambda foe: gap(foe["at"], rogues[0]["at"])))


def rally_from_the_rear(fight: Fight) -> str | None:
    if rally := next((action for action in fight.legal() if action.startswith("rally")), None):
        return rally
    view = View(fight)
    if "prayers" not in view.me["feats"] or len(view.allies) == 1:
        return None
    return view.first("guard") or "end"


def bless_the_striker(fight: Fight) -> str | None:
    if not any(action.startswith("bless") for action in fight.legal()):
        return None
    view = View(fight)
    return view.on("bless", sorted(view.allies, key=lambda ally: -ally["damage"]))


def blast_the_crowd(fight: Fight) -> str | None:
    if not any(action.startswith("blast") for action in fight.legal()):
        return None
    view = View(fight)

    def catch(foe: Unit) -> int:
        near = [unit for unit in view.foes + view.allies if gap(unit["at"], foe["at"]) <= 1]
        return sum(1 if unit in view.foes else -1 for unit in near)

    return view.on("blast", sorted((foe for foe in view.foes if catch(foe) > 0), key=catch, reverse=True))


def shove_into_braziers(fight: Fight) -> str | None:
    view = View(fight)
    me = view.me
    if "shove" not in me["feats"] or not me["actions"]:
        return None
    braziers = [(x, y) for y, row in enumerate(view.rows) for x, tile in enumerate(row) if tile == "*"]
    taken = [unit["at"] for unit in view.foes + view.allies if unit is not me]
    lines = [(foe, x, y) for foe in view.foes for x, y in braziers if gap(foe["at"], (x, y)) == 1]
    stands = [([2 * foe["at"][0] - x, 2 * foe["at"][1] - y], foe) for foe, x, y in lines]
    for place, foe in sorted(stands, key=lambda stand: gap(stand[0], me["at"])):
        if place not in taken and tuple(place) not in braziers and gap(place, me["at"]) <= me["steps"]:
            return view.on("shove", [foe]) if place == me["at"] else view.toward(place)
    return None


def hold_the_door(fight: Fight) -> str | None:
    view = View(fight)
    if view.me["reach"] > 1:
        return view.on("attack", sorted(view.foes, key=lambda foe: foe["hp"])) or view.first("end")
    return view.toward(DOOR) or view.first("guard", "end", "decline")


def always_guard(fight: Fight) -> str | None:
    return View(fight).first("guard", "end", "decline")


def daze_and_strike(fight: Fight) -> str | None:
    view = View(fight)
    return view.on("daze", [foe for foe in view.foes if not foe["dazed"]])


def hobble_and_run(fight: Fight) -> str | None:
    view = View(fight)
    if "end" not in view.legal:
        return None
    if view.me["actions"]:
        return view.on("hobble", view.foes)

    def danger(place: Place) -> float:
        return -min(view.nearest_foe(place), 6) + gap(place, (4, 3)) / 10

    return view.step(danger) or "end"


def focus_to_the_full(fight: Fight) -> str | None:
    return "focus" if "focus" in fight.legal() else None


def shove_to_the_wall(fight: Fight) -> str | None:
    view = View(fight)
    return view.on("shove", view.foes)


def _spell(view: View, spell: str, verb: str, targets: list[Unit]) -> str | None:
    """A Trinakum spell takes two decisions: the spell, and then its target."""
    return view.on(verb, targets) or (view.first(f"use {spell} 1") if targets else None)


def _front_first(view: View, mark: str) -> list[Unit]:
    """The other allies in a spell's reach that lack its mark."""
    bare = [ally for ally in view.allies if not ally["spells"][mark] and 1 <= gap(ally["at"], view.me["at"]) <= 3]
    return sorted(bare, key=lambda ally: view.nearest_foe(ally["at"]))


def avenge_the_front(fight: Fight) -> str | None:
    view = View(fight)
    return _spell(view, "avenge", "aid", _front_first(view, "avenged_by"))


def hex_each_foe(fight: Fight) -> str | None:
    view = View(fight)
    return _spell(view, "hex", "aim", [foe for foe in view.foes if not foe["spells"]["hex"]])


def protect_the_front(fight: Fight) -> str | None:
    view = View(fight)
    return _spell(view, "protect", "aid", _front_first(view, "protection"))
