"""A way to play each of the plants that are kept aside. None leaves the decision to `plain`."""

from witnessing import View, gap

from quintain import Fight


def order_the_rifleman(fight: Fight) -> str | None:
    if not any(action.startswith("order") for action in fight.legal()):
        return None
    view = View(fight)
    return view.on("order", sorted(view.allies, key=lambda ally: -ally["pool"]))


def flush_into_crossfire(fight: Fight) -> str | None:
    view = View(fight)
    me = view.me
    if "flush" in me["knacks"]:
        watchers = [ally for ally in view.allies if ally["watching"] and ally["spent"] < ally["capacity"]]
        guns = {
            foe["id"]: sum(
                ally["pool"] - 2 * foe["hide"] for ally in watchers if gap(ally["at"], foe["at"]) <= ally["reach"]
            )
            for foe in view.foes
        }
        covered = [foe for foe in view.foes if guns[foe["id"]] > 1]
        return view.on("flush", sorted(covered, key=lambda foe: foe["hp"] / guns[foe["id"]]))
    if not any("flush" in ally["knacks"] for ally in view.allies):
        return None
    if me["beats"] >= 4 and me["spent"] >= me["capacity"] - 1:
        return view.first("decline", "reload")
    return view.first("decline") or (view.first("watch") if me["beats"] < 4 else None)


def goad_and_duck(fight: Fight) -> str | None:
    view = View(fight)
    me = view.me
    if "goad" not in me["knacks"] or len(view.allies) == 1:
        return None
    if view.nearest_foe(me["at"]) > 3 and me["beats"] == 4 and fight.round == 1:
        return None
    if me["beats"] >= 4:
        return view.on("goad", view.foes)
    return view.first("duck")


def close_in_and_fan(fight: Fight) -> str | None:
    view = View(fight)
    me = view.me
    if me["spent"] > 2:
        return view.first("reload")
    return view.on("fan", view.foes) or (view.toward(view.foes[0]["at"]) if view.nearest_foe(me["at"]) > 2 else None)


def fire_and_watch(fight: Fight) -> str | None:
    view = View(fight)
    if view.me["beats"] >= 4:
        return view.first("reload") if view.me["spent"] >= 5 else None
    return view.first("watch")


def take_to_the_roofs(fight: Fight) -> str | None:
    view = View(fight)
    me = view.me
    if me["aloft"]:
        return view.on("fire", sorted(view.foes, key=lambda foe: foe["hp"])) or view.first("reload", "end")
    taken = [unit["at"] for unit in view.allies + view.foes if unit is not me]
    ladders = [[x, y] for y, row in enumerate(view.rows) for x, tile in enumerate(row) if tile == "+"]
    free = sorted((place for place in ladders if place not in taken), key=lambda place: gap(place, me["at"]))
    return view.first("climb") or (view.toward(free[0]) if free else None)


def swig_and_fire(fight: Fight) -> str | None:
    view = View(fight)
    me = view.me
    return view.first("swig") if me["beats"] < 2 and view.nearest_foe(me["at"]) <= me["reach"] else None
